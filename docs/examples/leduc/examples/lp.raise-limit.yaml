format: 1
game: ..
clause: lp.raise-limit
about: A third raise is refused.
options: {raise_limit: 2}
state:
  players:
    - {hole: [JS], stake: 1}
    - {hole: [QS], stake: 1}
rest: {cards: deck}
moves:
  - move: {type: raise, player: 0}
  - move: {type: raise, player: 1}
  - move: {type: raise, player: 0}
    accepted: false
    because: lp.raise-limit
