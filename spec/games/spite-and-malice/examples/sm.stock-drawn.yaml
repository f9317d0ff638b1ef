format: 1
game: spite-and-malice
clause: sm.stock
about: Either buried card may come up next.
options: {stock_order: drawn}
state:
  players:
    - {stock: [9C, 8D, 3H], hand: [9D]}
    - {stock: [4S]}
  centre: [[AS, 2C], [], [], []]
rest: {cards: draw}
moves:
  - move: {type: play_stock, player: 0, card: 3H, to: 0}
    expect: ["same(players[0].stock, ['9C', '8D'])", "top(centre[0]) == '3H'"]
