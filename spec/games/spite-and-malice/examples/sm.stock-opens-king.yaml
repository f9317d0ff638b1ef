format: 1
game: spite-and-malice
clause: sm.stock-opens
about: A king on the stock cannot start a pile, but goes on a started one.
options: {stock_opens: false}
state:
  players:
    - {stock: [9C, KH], hand: [9D]}
    - {stock: [4S]}
  centre: [[AS, 2C], [], [], []]
rest: {cards: draw}
moves:
  - move: {type: play_stock, player: 0, card: KH, to: 1}
    accepted: false
    because: sm.stock-opens
  - move: {type: play_stock, player: 0, card: KH, to: 0}
    expect: ["top(centre[0]) == 'KH'"]
