format: 1
game: match-of-the-century
clause: mc.blocked
about: A piece neither advances nor enters onto its own side's piece.
state:
  board: {"2,3": wN, "2,4": wP, "0,0": wR}
  players:
    - {hand: [N3, B1, B2, B3, B4], specials: [surprise, solid]}
    - {specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: advance, player: 0, card: N3, file: 2, row: 3}
    accepted: false
    because: mc.blocked
  - move: {type: enter, player: 0, card: B1, file: 0}
    accepted: false
    because: mc.blocked
