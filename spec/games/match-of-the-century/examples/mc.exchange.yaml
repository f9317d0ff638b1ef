format: 1
game: match-of-the-century
clause: mc.exchange
about: A hand card is discarded and replaced, and that is the whole turn.
state:
  players:
    - {hand: [Q6, B1, B2, B3, B4], specials: [surprise, solid]}
    - {specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: exchange, player: 0, card: R1}
    accepted: false
    because: mc.exchange
  - move: {type: exchange, player: 0, card: Q6}
    expect: ["discard == ['Q6']", "len(players[0].hand) == 5", "'Q6' not in players[0].hand", "turn == 1"]
