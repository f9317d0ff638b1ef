# Saved by tablelaw (2dba5ede31). Once edited, it is never replaced.
format: 1
game: spite-and-malice
clause: engine.crash
id: engine.crash/play_stock
message: 'player 0 plays 7♥ from the stock to centre pile 0: apply failed: AssertionError'
options: {must_play: false, ace_rank: low, stock_opens: true, discard_opens: true, stock_size: 8}
inferred: [ace_rank]
seed: 1235062504
state:
  centre: [[AC, 2C, 3S, 4D, 5S, 6C], [], [], []]
  players:
    - {stock: [7H], hand: [QC], discards: [[], [8H, 8H], [9H, 9C, 9H], []]}
    - {stock: [QD], discards: [[10D, 6H, 2C, 6H, 2S, JD], [], [9D], []]}
  turn: 0
rest: {cards: draw}
moves:
  - {move: {type: play_stock, player: 0, card: 7H, to: 0}, accepted: true}
answer: {accepted: null}
