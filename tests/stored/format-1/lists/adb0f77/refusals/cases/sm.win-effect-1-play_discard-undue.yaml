# Saved by tablelaw (5d81e9de69). Once edited, it is never replaced.
format: 1
game: spite-and-malice
clause: sm.win
id: sm.win/effect-1/play_discard/undue
message: 'player 1 plays 2♥ from discard pile 1 to centre pile 2: the engine ends the game, where the
  rules play on'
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
state:
  centre: [[], [], [KS], []]
  players:
    - {stock: [4H]}
    - {stock: [9H], hand: [KH], discards: [[], [2H], [], []]}
  turn: 1
rest: {cards: draw}
moves:
  - {move: {type: play_discard, player: 1, pile: 1, card: 2H, to: 2}, accepted: true}
answer:
  accepted: true
  changed:
    centre: [[], [], [KS, 2H], []]
    players.1.discards: [[], [], [], []]
    result: {winner: 1}
