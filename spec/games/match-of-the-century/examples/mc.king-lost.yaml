format: 1
game: match-of-the-century
clause: mc.king-lost
about: The attacked king's owner has no answer, and loses at once.
state:
  board: {"2,3": wN, "2,4": bK}
  players:
    - {hand: [N1, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [Q6], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: advance, player: 0, card: N1, file: 2, row: 3}
  - move: {type: yield, player: 1}
    expect: ["over", "winner == 0"]
