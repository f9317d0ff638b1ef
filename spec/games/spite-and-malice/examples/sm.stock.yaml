format: 1
game: spite-and-malice
clause: sm.stock
about: Playing the top card shows the next, which may follow at once.
options: {stock_order: fixed}
state:
  players:
    - {stock: [9C, 4D, 3H], hand: [9D]}
    - {stock: [4S]}
  centre: [[AS, 2C], [], [], []]
rest: {cards: draw}
moves:
  - move: {type: play_stock, player: 0, card: 3H, to: 0}
    expect: ["players[0].stock == ['9C', '4D']", "top(centre[0]) == '3H'"]
  - move: {type: play_stock, player: 0, card: 4D, to: 0}
    expect: ["players[0].stock == ['9C']"]
