# Saved by tablelaw (0e60bb0850). Once edited, it is never replaced.
format: 1
game: spite-and-malice
clause: sm.hand
id: sm.hand/play_hand/refused
message: 'player 1 plays K♦ from the hand to centre pile 0: the engine refused this legal move'
options:
  must_play: false
  ace_rank: low
  blocked_winner: smaller-stock
  stock_opens: true
  discard_opens: true
  stock_size: 8
inferred: [ace_rank, blocked_winner]
seed: 602266373
state:
  centre: [[KH], [], [], []]
  players:
    - {stock: [6C]}
    - {stock: [3S], hand: [KD]}
  turn: 1
rest: {cards: draw}
moves:
  - {move: {type: play_hand, player: 1, card: KD, to: 0}, accepted: true}
answer: {accepted: false}
