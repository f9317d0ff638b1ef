# Saved by tablelaw (0c05081e11). Once edited, it is never replaced.
format: 1
game: spite-and-malice
clause: sm.open
id: sm.open/require-2/play_stock/accepted
message: 'player 0 plays 2♣ from the stock to centre pile 0: the engine accepted this illegal move'
options:
  must_play: false
  ace_rank: low
  short_draw: play-on
  blocked_winner: smaller-stock
  stock_opens: true
  discard_opens: true
  stock_size: 8
inferred: [ace_rank, short_draw, blocked_winner]
seed: 2029480768
state: {players: [{stock: [2C], hand: [AS]}, {stock: [3H]}], turn: 0}
rest: {cards: draw}
moves:
  - move: {type: play_stock, player: 0, card: 2C, to: 0}
    accepted: false
    because: sm.open
answer:
  accepted: true
  changed: {centre: [[2C], [], [], []], players.0.stock: [], result: {winner: 0}}
