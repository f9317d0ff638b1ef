# Saved by tablelaw (f1b6e843e9). Once edited, it is never replaced.
format: 1
game: spite-and-malice
clause: sm.open
id: sm.open/require-1/play_hand/accepted
message: 'player 0 plays 2♦ from the hand to centre pile 3: the engine accepted this illegal move'
options: {must_play: false, ace_rank: low, stock_opens: true, discard_opens: true}
state:
  centre: [[], [], [KS], []]
  players:
    - stock: [3H, 10S, KH, 2S, 5S, 2C, 8C, 8H, 8S, JC, 7S, 4D, 2S, 8D, AC, 7H, 7C, 10H, AS]
      hand: [10H, 2D, 6C, 9D, 9H]
    - stock: [5D, 4H, 10C, 2H, 6S, QH, AD, 10D, 9H, AH, QH, 4C, 7D, 10S, 9C, 4S, 8S, KH, JD, 6S]
  turn: 0
rest: {cards: draw}
moves:
  - move: {type: play_hand, player: 0, card: 2D, to: 3}
    accepted: false
    because: sm.open
answer:
  accepted: true
  changed: {centre: [[], [], [KS], [2D]], players.0.hand: [9H, 6C, 10H, 9D]}
