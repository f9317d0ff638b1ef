format: 1
game: match-of-the-century
clause: mc.press
about: After a yield the whole attack is spare, and pressing on starts a second fight with it.
options: {press_on: true, power: card}
state:
  board: {"2,3": wN, "2,4": bP, "2,5": bR}
  players:
    - {hand: [N5, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [Q6], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: advance, player: 0, card: N5, file: 2, row: 3}
  - move: {type: yield, player: 1}
    expect: ["attack.power == 5"]
  - move: {type: press, player: 0}
    expect: ["phase == 'defend' and turn == 1", "attack.to == 5", "attack.power == 5"]
