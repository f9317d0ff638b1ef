format: 1
game: match-of-the-century
clause: mc.last-row
about: Each piece leaves on reaching its far row, and scores its value.
options: {last_row: exit}
state:
  board: {"2,6": wQ, "5,1": bP}
  players:
    - {hand: [Q1, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [P2], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: advance, player: 0, card: Q1, file: 2, row: 6}
    expect: ["board[2][7] == None", "players[0].score == 9"]
  - move: {type: advance, player: 1, card: P2, file: 5, row: 1}
    expect: ["board[5][0] == None", "players[1].score == 1"]
