format: 1
game: match-of-the-century
clause: mc.draw
about: The player who has moved draws up to five, and the next draws nothing.
options: {draw: refill-turn-end}
state:
  players:
    - {hand: [N3, B1], specials: [surprise, solid]}
    - {hand: [P2, P3, P4, P5, Q6], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: enter, player: 0, card: N3, file: 2}
    expect: ["len(players[0].hand) == 5", "len(players[1].hand) == 5"]
