# Saved by tablelaw (d70a7939ee). Once edited, it is never replaced.
format: 1
game: spite-and-malice
clause: sm.win
id: sm.exhaustion/blocked_winner/house-rule
message: 'player 1 plays 3♦ from discard pile 3 to centre pile 0: the engine ends the game, where the
  rules play on; blocked_winner=smaller-stock would explain it'
options:
  must_play: false
  ace_rank: low
  short_draw: play-on
  stock_opens: true
  discard_opens: true
  stock_size: 8
inferred: [ace_rank, short_draw]
seed: 373179483
state:
  centre:
    - [AD, KH]
    - [KD, 2H, KC, 4D, 5S, 6C, 7C, 8H, 9H, 10S]
    - [AD, KD, KH]
    - []
  players:
    - stock: [7H, 9H, AS, JD, 3H, 8C, 8S, 7S]
      hand: [7D, JC, JH, 2C]
      discards:
        - [9S, 5C, JC, JS, 2S, 2C, 9S, 5H, QH]
        - [5H, QC, 5C, 10D, 10S, QH, 10C]
        - [4D, 4C, 8H, 3C, 3H, 2S, 8D, 10D]
        - [AH, AS, 3S, QD, 10H]
    - stock: [7H]
      discards:
        - [QS, 5D, KS, 2H, KC, 9C, 6D, AC, 8D, 8S, 5S, 5D, 7C, AC, JH, KS, AH, 3C, 6H, JS, QS, QD]
        - [QC, 2D, JD, 6C, 8C, 9D, 4S, 9C]
        - [10H, 4S, 2D, 3S, 4C, 3D, 4H, 6S]
        - [6H, 7D, 10C, 7S, 4H, 6S, 6D, 9D, 3D]
  turn: 1
rest: {cards: draw}
moves:
  - {move: {type: play_discard, player: 1, pile: 3, card: 3D, to: 0}, accepted: true}
answer:
  accepted: true
  changed:
    centre:
      - [AD, KH, 3D]
      - [KD, 2H, KC, 4D, 5S, 6C, 7C, 8H, 9H, 10S]
      - [AD, KD, KH]
      - []
    players.1.discards:
      - [QS, 5D, KS, 2H, KC, 9C, 6D, AC, 8D, 8S, 5S, 5D, 7C, AC, JH, KS, AH, 3C, 6H, JS, QS, QD]
      - [QC, 2D, JD, 6C, 8C, 9D, 4S, 9C]
      - [10H, 4S, 2D, 3S, 4C, 3D, 4H, 6S]
      - [6H, 7D, 10C, 7S, 4H, 6S, 6D, 9D]
    result: {winner: 1}
