# Saved by tablelaw for a list of known failures, so it is never replaced.
format: 1
game: spite-and-malice
clause: sm.hand
id: sm.hand/play_hand/refused
message: 'player 0 plays K♦ from the hand to centre pile 3: the engine refused this legal move'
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
  centre: [[], [], [], [KS]]
  players:
    - {stock: [QS], hand: [KD]}
    - {stock: [QC]}
  turn: 0
rest: {cards: draw}
moves:
  - {move: {type: play_hand, player: 0, card: KD, to: 3}, accepted: true}
answer: {accepted: false}
