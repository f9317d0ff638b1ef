format: 1
game: match-of-the-century
clause: mc.surprise
about: One row short of the far side there is no room for two squares.
state:
  board: {"2,6": wN}
  players:
    - {hand: [B1, B2, B3, B4, B5], specials: [surprise, solid]}
    - {specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: surprise, player: 0, file: 2, row: 6}
    accepted: false
