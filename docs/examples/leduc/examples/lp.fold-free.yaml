format: 1
game: ..
clause: lp.fold
about: A player folds with nothing to call.
options: {free_fold: true}
state:
  players:
    - {hole: [JS], stake: 1}
    - {hole: [KS], stake: 1}
rest: {cards: deck}
moves:
  - move: {type: fold, player: 0}
    expect: [winner == 1]
