# Saved by tablelaw for a list of known failures, so it is never replaced.
format: 1
game: spite-and-malice
clause: sm.win
id: sm.win/state
message: 'player 0 plays A♥ from the stock to centre pile 0: the engine ends the game, where the rules
  play on'
options:
  must_play: false
  ace_rank: low
  king_rank: high
  short_draw: play-on
  stock_opens: true
  discard_opens: true
  stock_size: 8
inferred: [ace_rank, king_rank, short_draw]
state: {players: [{stock: [9C, AH], hand: [9D]}, {stock: [4S]}], turn: 0}
rest: {cards: draw}
moves:
  - {move: {type: play_stock, player: 0, card: AH, to: 0}, accepted: true}
answer:
  accepted: true
  changed: {centre: [[AH], [], [], []], players.0.stock: [9C], result: {winner: 0}}
