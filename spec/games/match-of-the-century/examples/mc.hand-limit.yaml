format: 1
game: match-of-the-century
clause: mc.hand-limit
about: The next player draws an eighth card, drops one, and then acts with no new draw.
options: {draw: each-turn}
state:
  players:
    - {hand: [N3, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [P1, P2, P3, P4, P5, P6, Q6], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: enter, player: 0, card: N3, file: 2}
    expect: ["phase == 'trim' and turn == 1", "len(players[1].hand) == 8"]
  - move: {type: enter, player: 1, card: P1, file: 5}
    accepted: false
    because: mc.turn
  - move: {type: trim, player: 1, card: Q6}
    expect: ["phase == 'action' and turn == 1", "len(players[1].hand) == 7", "'Q6' in discard"]
