format: 1
game: match-of-the-century
clause: mc.press
about: Five against two leaves three to spare. Pressing onto an empty square ends the turn.
options: {press_on: true, power: card}
state:
  board: {"2,3": wN, "2,4": bN}
  players:
    - {hand: [N5, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [N2], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: advance, player: 0, card: N5, file: 2, row: 3}
  - move: {type: defend, player: 1, card: N2}
    expect: ["phase == 'press' and turn == 0", "attack.from == 4 and attack.to == 5", "attack.power == 3"]
  - move: {type: press, player: 0}
    expect: ["board[2][5] == 'wN' and board[2][4] == None", "phase == 'action' and turn == 1"]
