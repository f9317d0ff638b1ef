format: 1
game: match-of-the-century
clause: mc.advance
about: A card with the piece's symbol moves it one square, whatever its number. Each side moves its own way.
state:
  board: {"2,3": wN, "5,5": bP}
  players:
    - {hand: [N6, P1, B1, B2, B3], specials: [surprise, solid]}
    - {hand: [P2], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: advance, player: 0, card: B1, file: 2, row: 3}
    accepted: false
    because: mc.advance
  - move: {type: advance, player: 0, card: N6, file: 2, row: 3}
    expect: ["board[2][4] == 'wN'", "board[2][3] == None", "discard == ['N6']"]
  - move: {type: advance, player: 1, card: P2, file: 5, row: 5}
    expect: ["board[5][4] == 'bP'"]
