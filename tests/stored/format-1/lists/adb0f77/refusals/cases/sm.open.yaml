# Saved by tablelaw (cd89a53edd). Once edited, it is never replaced.
format: 1
game: spite-and-malice
clause: sm.open
id: sm.open/require-1/play_hand/accepted
message: 'player 0 plays 2♥ from the hand to centre pile 0: the engine accepted this illegal move'
options:
  must_play: false
  ace_rank: low
  blocked_winner: smaller-stock
  stock_opens: true
  discard_opens: true
  stock_size: 8
inferred: [ace_rank, blocked_winner]
state: {players: [{stock: [9C], hand: [2H]}, {stock: [4S]}], turn: 0}
rest: {cards: draw}
moves:
  - move: {type: play_hand, player: 0, card: 2H, to: 0}
    accepted: false
    because: sm.open
answer:
  accepted: true
  changed: {centre: [[2H], [], [], []], players.0.hand: [], result: {winner: 0}}
