format: 1
game: match-of-the-century
clause: mc.surprise
about: The surprise attack has no number, so the rook fights with its own 5.
state:
  board: {"2,3": wR, "2,5": bP}
  players:
    - {hand: [B1, B2, B3, B4, B5], specials: [surprise, solid]}
    - {specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: surprise, player: 0, file: 2, row: 3}
    expect: ["phase == 'defend'", "attack.from == 3 and attack.to == 5", "attack.power == 5"]
