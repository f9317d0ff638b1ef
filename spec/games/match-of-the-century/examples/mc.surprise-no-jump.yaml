format: 1
game: match-of-the-century
clause: mc.surprise
about: A piece of either side on the square between stops the surprise attack.
options: {surprise_jumps: false}
state:
  board: {"2,3": wN, "2,4": bP, "5,1": wR, "5,2": wP}
  players:
    - {hand: [B1, B2, B3, B4, B5], specials: [surprise, solid]}
    - {specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: surprise, player: 0, file: 2, row: 3}
    accepted: false
    because: mc.surprise
  - move: {type: surprise, player: 0, file: 5, row: 1}
    accepted: false
    because: mc.surprise
