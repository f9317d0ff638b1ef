format: 1
game: match-of-the-century
clause: mc.draw
about: The replacement is the last card, so the game ends and the knight does not move.
options: {draw: replace, empty_deck: end}
state:
  board: {"2,3": "wN"}
  players:
    - {hand: [N5, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [P2, R1, R2, R3, R4], specials: [surprise, solid]}
  draw: [P1]
rest: {events: discard, pieces: reserve}
moves:
  - move: {type: advance, player: 0, card: N5, file: 2, row: 3}
    expect: ["over", "board[2][3] == 'wN'"]
