format: 1
game: match-of-the-century
clause: mc.retire
about: A rook retired from the middle of the board scores five and leaves the game.
options: {retire: anywhere, scored_pieces: out}
state:
  board: {"2,3": wR, "5,5": bP}
  players:
    - {hand: [B1, B2, B3, B4, B5], specials: [surprise, solid]}
    - {specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: retire, player: 0, file: 5, row: 5}
    accepted: false
    because: mc.retire
  - move: {type: retire, player: 0, file: 2, row: 3}
    expect: ["players[0].score == 5", "players[0].scored == ['wR']", "board[2][3] == None", "turn == 1"]
