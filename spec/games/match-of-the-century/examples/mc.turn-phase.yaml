format: 1
game: match-of-the-century
clause: mc.turn
about: The defender has the decision, but may only answer the attack.
state:
  board: {"2,3": wN, "2,4": bN}
  players:
    - {hand: [N5, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [N2, Q1], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: advance, player: 0, card: N5, file: 2, row: 3}
    expect: ["turn == 1", "phase == 'defend'"]
  - move: {type: exchange, player: 1, card: Q1}
    accepted: false
    because: mc.turn
