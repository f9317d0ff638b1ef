format: 1
game: match-of-the-century
clause: mc.king
about: A king cannot be retired.
state:
  board: {"2,3": wK}
  players:
    - {hand: [B1, B2, B3, B4, B5], specials: [surprise, solid]}
    - {specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: retire, player: 0, file: 2, row: 3}
    accepted: false
    because: mc.king
