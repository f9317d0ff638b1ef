# Saved by tablelaw for a list of known failures, so it is never replaced.
format: 1
game: spite-and-malice
clause: engine.crash
id: engine.crash/play_stock
message: 'player 1 plays 7♠ from the stock to centre pile 0: apply failed: AssertionError'
options:
  must_play: false
  ace_rank: low
  king_rank: high
  short_draw: play-on
  stock_opens: true
  discard_opens: true
  stock_size: 8
inferred: [ace_rank, king_rank, short_draw]
seed: 2050212558
state:
  centre: [[AD, 2H, 3S, 4D, 5S, 6C], [], [], []]
  players:
    - {stock: [7C]}
    - {stock: [7S], hand: [JC]}
  turn: 1
rest: {cards: draw}
moves:
  - {move: {type: play_stock, player: 1, card: 7S, to: 0}, accepted: true}
answer: {accepted: null}
