format: 1
game: spite-and-malice
clause: sm.stock-opens
about: An ace on the stock cannot start a pile.
options: {stock_opens: false}
state:
  players:
    - {stock: [9C, AH], hand: [9D]}
    - {stock: [4S]}
rest: {cards: draw}
moves:
  - move: {type: play_stock, player: 0, card: AH, to: 0}
    accepted: false
    because: sm.stock-opens
