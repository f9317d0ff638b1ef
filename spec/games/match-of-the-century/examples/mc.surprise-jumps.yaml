format: 1
game: match-of-the-century
clause: mc.surprise
about: The knight jumps the pawn, with no fight.
options: {surprise_jumps: true}
state:
  board: {"2,3": wN, "2,4": bP}
  players:
    - {hand: [B1, B2, B3, B4, B5], specials: [surprise, solid]}
    - {specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: surprise, player: 0, file: 2, row: 3}
    expect: ["board[2][5] == 'wN' and board[2][4] == 'bP'", "phase == 'action'"]
