# Saved by tablelaw (05cfdba168). Once edited, it is never replaced.
format: 1
game: spite-and-malice
clause: sm.open
id: sm.open/require-3/play_discard/accepted
message: 'player 0 plays 2♠ from discard pile 0 to centre pile 3: the engine accepted this illegal move'
options:
  must_play: false
  ace_rank: low
  short_draw: play-on
  blocked_winner: smaller-stock
  stock_opens: true
  discard_opens: true
  stock_size: 8
inferred: [ace_rank, short_draw, blocked_winner]
seed: 240830107
state:
  players:
    - {stock: [3D], hand: [7H], discards: [[2S], [], [], []]}
    - {stock: [9S]}
  turn: 0
rest: {cards: draw}
moves:
  - move: {type: play_discard, player: 0, pile: 0, card: 2S, to: 3}
    accepted: false
    because: sm.open
answer:
  accepted: true
  changed: {centre: [[], [], [], [2S]], players.0.discards: [[], [], [], []], result: {winner: 0}}
