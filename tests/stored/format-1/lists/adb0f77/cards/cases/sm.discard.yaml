# Saved by tablelaw (65ff6c55c1). Once edited, it is never replaced.
format: 1
game: spite-and-malice
clause: sm.discard
id: sm.discard/effect-1/discard/state
message: 'player 0 discards 9♦ on pile 3: the engine leaves a wrong state in: player 0 discards'
options:
  must_play: false
  ace_rank: low
  short_draw: play-on
  stock_opens: true
  discard_opens: true
  stock_size: 8
inferred: [ace_rank, short_draw]
state:
  players:
    - {stock: [9C], hand: [9D], discards: [[], [], [6S], []]}
    - {stock: [4S]}
  turn: 0
rest: {cards: draw}
moves:
  - {move: {type: discard, player: 0, card: 9D, to: 3}, accepted: true}
answer:
  accepted: true
  changed:
    players.0.hand: []
    players.1.hand: [5D, QC, 7H, KC, KC]
    players.0.discards: [[], [], [6S, 9D], []]
    draw: {loses: [5D, 7H, KC, KC, QC]}
    turn: 1
