format: 1
game: ..
clause: lp.fold
about: A player cannot fold with nothing to call.
options: {free_fold: false}
state:
  players:
    - {hole: [JS], stake: 1}
    - {hole: [KS], stake: 1}
rest: {cards: deck}
moves:
  - move: {type: fold, player: 0}
    accepted: false
    because: lp.fold
