format: 1
game: ..
clause: lp.fold
about: The better card loses if it is folded.
state:
  turn: 1
  raises: 1
  players:
    - {hole: [JS], stake: 3}
    - {hole: [KS], stake: 1}
rest: {cards: deck}
moves:
  - move: {type: fold, player: 1}
    expect: [winner == 0]
