# Saved by tablelaw (363b785422). Once edited, it is never replaced.
format: 1
game: spite-and-malice
clause: sm.stock
id: sm.stock/play_stock/refused
message: 'player 0 plays K♥ from the stock to centre pile 0: the engine refused this legal move'
options:
  must_play: false
  ace_rank: low
  blocked_winner: smaller-stock
  stock_opens: true
  discard_opens: true
  stock_size: 8
inferred: [ace_rank, blocked_winner]
seed: 602266373
state:
  centre: [[KS], [], [], []]
  players:
    - {stock: [KH], hand: [8D]}
    - {stock: [3H]}
  turn: 0
rest: {cards: draw}
moves:
  - {move: {type: play_stock, player: 0, card: KH, to: 0}, accepted: true}
answer: {accepted: false}
