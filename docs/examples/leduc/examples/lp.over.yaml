format: 1
game: ..
clause: lp.over
about: Nothing follows a fold.
state:
  players:
    - {hole: [JS], stake: 1}
    - {hole: [KS], stake: 1}
rest: {cards: deck}
moves:
  - move: {type: raise, player: 0}
  - move: {type: fold, player: 1}
  - move: {type: call, player: 0}
    accepted: false
    because: lp.over
