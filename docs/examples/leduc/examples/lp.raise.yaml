format: 1
game: ..
clause: lp.raise
about: In the second round a raise is four chips.
state:
  players:
    - {hole: [JS], stake: 1}
    - {hole: [QS], stake: 1}
  public: [KH]
rest: {cards: deck}
moves:
  - move: {type: raise, player: 0}
    expect: ['players[0].stake == 5']
  - move: {type: raise, player: 1}
    expect: ['players[1].stake == 9']
