format: 1
game: ..
clause: lp.turn
about: After a call that opens the round, the other player acts.
options: {opener: 0}
state:
  players:
    - {hole: [JS], stake: 1}
    - {hole: [QS], stake: 1}
rest: {cards: deck}
moves:
  - move: {type: call, player: 1}
    accepted: false
    because: lp.turn
  - move: {type: call, player: 0}
    expect: [turn == 1]
