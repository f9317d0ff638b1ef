# Saved by tablelaw for a list of known failures, so it is never replaced.
format: 1
game: spite-and-malice
clause: sm.discard
id: sm.discard/to/ignored
message: 'player 1 discards K♥ on pile 2: the engine takes another place than `to` names'
options:
  must_play: false
  ace_rank: low
  king_rank: high
  short_draw: play-on
  stock_opens: true
  discard_opens: true
  stock_size: 8
inferred: [ace_rank, king_rank, short_draw]
seed: 1926589796
state:
  players:
    - {stock: [10S]}
    - {stock: [9D], hand: [KH], discards: [[], [], [JS], []]}
  turn: 1
rest: {cards: draw}
moves:
  - {move: {type: discard, player: 1, card: KH, to: 2}, accepted: true}
answer:
  accepted: true
  changed:
    players.0.hand: [6S, QD, 5H, 3H, KC]
    players.1.hand: []
    players.1.discards: [[], [KH], [JS], []]
    draw: {loses: [3H, 5H, 6S, KC, QD]}
    turn: 0
