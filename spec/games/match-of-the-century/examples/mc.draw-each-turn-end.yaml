format: 1
game: match-of-the-century
clause: mc.draw
about: The player who has moved draws one, and the next draws nothing.
options: {draw: each-turn-end}
state:
  players:
    - {hand: [N3, B1], specials: [surprise, solid]}
    - {hand: [P2, Q6], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: enter, player: 0, card: N3, file: 2}
    expect: ["len(players[0].hand) == 2", "len(players[1].hand) == 2"]
