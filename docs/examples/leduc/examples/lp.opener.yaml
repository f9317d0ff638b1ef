format: 1
game: ..
clause: lp.opener
about: Player 0 opens the second round, though they closed the first.
options: {opener: 0}
state:
  raises: 1
  players:
    - {hole: [JS], stake: 1}
    - {hole: [QS], stake: 3}
rest: {cards: deck}
moves:
  - move: {type: call, player: 0}
    expect: [turn == 0]
