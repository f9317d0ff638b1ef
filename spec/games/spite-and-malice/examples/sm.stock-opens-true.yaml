format: 1
game: spite-and-malice
clause: sm.stock-opens
about: Under the house rule an ace on the stock starts a pile.
options: {stock_opens: true}
state:
  players:
    - {stock: [9C, AH], hand: [9D]}
    - {stock: [4S]}
rest: {cards: draw}
moves:
  - move: {type: play_stock, player: 0, card: AH, to: 0}
    expect: ["centre[0] == ['AH']"]
