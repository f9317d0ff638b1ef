format: 1
game: spite-and-malice
clause: sm.must-play
about: A three on a discard pile would fit, but playing it is no duty.
state:
  players:
    - {stock: [9C], hand: [7H, 9D], discards: [[3H], [], [], []]}
    - {stock: [4S]}
  centre: [[AS, 2C], [], [], []]
rest: {cards: draw}
moves:
  - move: {type: discard, player: 0, card: 9D, to: 1}
    expect: ["turn == 1"]
