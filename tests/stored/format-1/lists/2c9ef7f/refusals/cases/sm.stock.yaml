# Saved by tablelaw for a list of known failures, so it is never replaced.
format: 1
game: spite-and-malice
clause: sm.stock
id: sm.stock/play_stock/refused
message: 'player 0 plays K♠ from the stock to centre pile 1: the engine refused this legal move'
options:
  must_play: false
  ace_rank: low
  king_rank: high
  short_draw: play-on
  stock_opens: true
  discard_opens: true
  stock_size: 8
inferred: [ace_rank, king_rank, short_draw]
seed: 386908506
state:
  centre: [[KD], [KC], [AD], [AH]]
  players:
    - stock: [JC, 7S, 8S, JS, QS, KS]
      discards:
        - [6D, 2C, 2H, AD, 7C, JH, 9C, 2D, QD, 10D, 10C, QH, 3D, 5D, QH, 10S, 7H, 5C, 7D, AS, 6S, 5S,
          9C, 10S, 8C, 3S, AS, 8S, 9H, 5H, QS, 6S, JD, JH, 6C, 3H, AC, 6H, 2S, 8H, 2D, KS, 8H, 3C, QC,
          JD, 2C, 4C]
        - [5S, AH, 7C, 4C, 3H, 10D, KC, 9S, 4H, 8C, JS, 2S, 9S, 2H, 10H, QC, KD, KH, 4D, 8D, 5H, 8D, JC,
          3D]
        - [5D, 6D, 9D, QD, AC, 3C, 5C, 6C, 4S, 7S, 9D]
        - [4H, 6H, 7H, 10H, KH]
    - {stock: [9H], hand: [10C, 3S, 4D, 7D], discards: [[4S], [], [], []]}
  turn: 0
rest: {cards: draw}
moves:
  - {move: {type: play_stock, player: 0, card: KS, to: 1}, accepted: true}
answer: {accepted: false}
