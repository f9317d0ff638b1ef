# Saved by tablelaw (c1bfd14605). Once edited, it is never replaced.
format: 1
game: spite-and-malice
clause: sm.win
id: sm.win/effect-1/play_stock/undue
message: 'player 0 plays K♥ from the stock to centre pile 1: the engine ends the game, where the rules
  play on'
options:
  must_play: false
  ace_rank: low
  blocked_winner: smaller-stock
  stock_opens: true
  discard_opens: true
  stock_size: 8
inferred: [ace_rank, blocked_winner]
state: {players: [{stock: [9C, KH], hand: [9D]}, {stock: [4S]}], turn: 0}
rest: {cards: draw}
moves:
  - {move: {type: play_stock, player: 0, card: KH, to: 1}, accepted: true}
answer:
  accepted: true
  changed: {centre: [[], [KH], [], []], players.0.stock: [9C], result: {winner: 0}}
