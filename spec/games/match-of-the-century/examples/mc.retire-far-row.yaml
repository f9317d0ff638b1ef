format: 1
game: match-of-the-century
clause: mc.retire
about: Under the house rule only the piece on the far row may be retired.
options: {retire: far-row, last_row: wait}
state:
  board: {"2,3": wR, "5,7": wQ}
  players:
    - {hand: [B1, B2, B3, B4, B5], specials: [surprise, solid]}
    - {specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: retire, player: 0, file: 2, row: 3}
    accepted: false
    because: mc.retire
  - move: {type: retire, player: 0, file: 5, row: 7}
    expect: ["players[0].score == 9"]
