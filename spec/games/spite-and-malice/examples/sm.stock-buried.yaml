format: 1
game: spite-and-malice
clause: sm.stock
about: The three would fit, but it lies under a nine.
state:
  players:
    - {stock: [3H, 9C], hand: [9D]}
    - {stock: [4S]}
  centre: [[AS, 2C], [], [], []]
rest: {cards: draw}
moves:
  - move: {type: play_stock, player: 0, card: 3H, to: 0}
    accepted: false
    because: sm.stock
