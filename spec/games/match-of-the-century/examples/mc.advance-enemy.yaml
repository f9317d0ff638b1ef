format: 1
game: match-of-the-century
clause: mc.advance
about: A pawn card does not move the other player's pawn.
state:
  board: {"5,5": bP}
  players:
    - {hand: [P1, B1, B2, B3, B4], specials: [surprise, solid]}
    - {specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: advance, player: 0, card: P1, file: 5, row: 5}
    accepted: false
    because: mc.advance
