# Saved by tablelaw for a list of known failures, so it is never replaced.
format: 1
game: spite-and-malice
clause: sm.discard-top
id: sm.discard-top/play_discard/refused
message: 'player 0 plays K♦ from discard pile 0 to centre pile 1: the engine refused this legal move'
options:
  must_play: false
  ace_rank: low
  king_rank: high
  short_draw: play-on
  stock_opens: true
  discard_opens: true
  stock_size: 8
inferred: [ace_rank, king_rank, short_draw]
seed: 967237391
state:
  centre: [[AH], [KS], [], [AC, KC, 3S]]
  players:
    - stock: [7S, 5D, 3H, AS, 9D, KS, 7H, QS]
      discards:
        - [2S, 3C, 3D, 2H, 8D, KD]
        - [KD, 6D, 3S, 8D, 8C, KH, 6C, 6C, JD, 5H, 6D, 5H, QD, 10D, 5D, 6S]
        - [JH, 7S, 8S, 10S, QH, JC, 8C, 7H, AS, 3D, 4D]
        - [2S, QC, 7D, KC, 4D, 10C, 9C, 5S]
    - stock: [AD, 8H, 8S, 2D, 4C, 9C, 10D, 10H]
      discards:
        - [2D, 6H, 8H, 4H, JS, 9H, 5C, 9H, 5C, 4S, 4S, 9D]
        - [KH, AH, JD, 4H, 5S, 6S, 2C, 3H, 10C, AC, 10S]
        - [7D, 2H, QH, 4C, 7C, JH, QD, 7C, 9S, JC]
        - [6H, QS, QC, JS, 10H, 2C, 9S, 3C, AD]
  turn: 0
rest: {cards: draw}
moves:
  - {move: {type: play_discard, player: 0, pile: 0, card: KD, to: 1}, accepted: true}
answer: {accepted: false}
