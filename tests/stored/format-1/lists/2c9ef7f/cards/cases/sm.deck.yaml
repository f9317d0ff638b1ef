# Saved by tablelaw for a list of known failures, so it is never replaced.
format: 1
game: spite-and-malice
clause: sm.deck
id: sm.deck/conservation/loses-in-hand
message: 'player 0 plays A♦ from the hand to centre pile 1: the game loses A♦'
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
state: {players: [{stock: [6S], hand: [AD, AD]}, {stock: [7C]}], turn: 0}
rest: {cards: draw}
moves:
  - {move: {type: play_hand, player: 0, card: AD, to: 1}, accepted: true}
answer:
  accepted: true
  changed:
    centre: [[], [AD], [], []]
    players.0.hand: [AC, 2C, 10H, 2S, JS]
    draw: {loses: [10H, 2C, 2S, AC, JS]}
