format: 1
game: match-of-the-century
clause: mc.press
about: One to spare is too little to press on.
options: {power: card, press_on: true, press_margin: 3}
state:
  board: {"2,3": wN, "2,4": bN}
  players:
    - {hand: [N3, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [N2], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: advance, player: 0, card: N3, file: 2, row: 3}
  - move: {type: defend, player: 1, card: N2}
    expect: ["phase == 'action' and turn == 1"]
