# Saved by tablelaw (9bcbf55eab). Once edited, it is never replaced.
format: 1
game: spite-and-malice
clause: sm.discard-top
id: sm.discard-top/play_discard/refused
message: 'player 1 plays K♦ from discard pile 1 to centre pile 1: the engine refused this legal move'
options:
  must_play: false
  ace_rank: low
  short_draw: play-on
  blocked_winner: smaller-stock
  stock_opens: true
  discard_opens: true
  stock_size: 8
inferred: [ace_rank, short_draw, blocked_winner]
seed: 1235062504
state:
  centre: [[], [KS], [], []]
  players:
    - {stock: [JC]}
    - {stock: [4H], hand: [JS], discards: [[], [KD], [], []]}
  turn: 1
rest: {cards: draw}
moves:
  - {move: {type: play_discard, player: 1, pile: 1, card: KD, to: 1}, accepted: true}
answer: {accepted: false}
