format: 1
game: match-of-the-century
clause: mc.press
about: With its own side's piece ahead the winner is offered no choice.
state:
  board: {"2,3": wN, "2,4": bP, "2,5": wR}
  players:
    - {hand: [N5, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [Q6], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: advance, player: 0, card: N5, file: 2, row: 3}
  - move: {type: yield, player: 1}
    expect: ["board[2][4] == 'wN'", "phase == 'action' and turn == 1"]
