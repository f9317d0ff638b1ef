format: 1
game: match-of-the-century
clause: mc.enter
about: A pawn is on the board, so no second pawn enters. The enemy's knight does not bar a knight.
options: {one_of_type: true}
state:
  board: {"4,1": "wP", "5,5": "bN"}
  players:
    - {hand: [N3, P2, B1, B2, B3], specials: [surprise, solid]}
    - {hand: [P3], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: enter, player: 0, card: P2, file: 0}
    accepted: false
    because: mc.enter
  - move: {type: enter, player: 0, card: N3, file: 0}
    expect: ["board[0][0] == 'wN'"]
