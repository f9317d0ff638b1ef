# Saved by tablelaw (b3adf0fd0a). Once edited, it is never replaced.
format: 1
game: spite-and-malice
clause: sm.win
id: sm.win/effect-1/play_hand/undue
message: 'player 1 plays Q♥ from the hand to centre pile 1: the engine ends the game, where the rules
  play on'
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
  centre: [[], [KD, 2H, KC, 4D, 5S, 6C, 7C, 8H, 9H, 10S, JH], [], []]
  players:
    - {stock: [7S]}
    - {stock: [10H], hand: [QH]}
  turn: 1
rest: {cards: draw}
moves:
  - {move: {type: play_hand, player: 1, card: QH, to: 1}, accepted: true}
answer:
  accepted: true
  changed:
    centre: [[], [KD, 2H, KC, 4D, 5S, 6C, 7C, 8H, 9H, 10S, JH, QH], [], []]
    players.1.hand: []
    result: {winner: 1}
