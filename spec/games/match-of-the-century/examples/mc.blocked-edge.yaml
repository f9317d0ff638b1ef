format: 1
game: match-of-the-century
clause: mc.blocked
about: A king on the far row has no square ahead.
options: {king_exits: false}
state:
  board: {"2,7": wK}
  players:
    - {hand: [K1, B1, B2, B3, B4], specials: [surprise, solid]}
    - {specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: advance, player: 0, card: K1, file: 2, row: 7}
    accepted: false
    because: mc.blocked
