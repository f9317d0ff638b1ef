format: 1
game: match-of-the-century
clause: mc.enter
about: The only knight is on the board, so no other can enter. A second pawn can.
options: {one_of_type: false}
state:
  board: {"2,3": wN, "4,1": wP}
  players:
    - {hand: [N3, P2, B1, B2, B3], specials: [surprise, solid]}
    - {specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: enter, player: 0, card: N3, file: 0}
    accepted: false
    because: mc.enter
  - move: {type: enter, player: 0, card: P2, file: 0}
    expect: ["board[0][0] == 'wP'", "board[4][1] == 'wP'"]
