format: 1
game: match-of-the-century
clause: mc.last-row
about: The queen stays on the far row, and scores when a later turn retires it.
options: {last_row: wait}
state:
  board: {"2,6": wQ}
  players:
    - {hand: [Q1, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [P2], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: advance, player: 0, card: Q1, file: 2, row: 6}
    expect: ["board[2][7] == 'wQ'", "players[0].score == 0"]
  - move: {type: enter, player: 1, card: P2, file: 5}
  - move: {type: retire, player: 0, file: 2, row: 7}
    expect: ["players[0].score == 9"]
