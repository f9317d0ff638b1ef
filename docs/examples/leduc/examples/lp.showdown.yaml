format: 1
game: ..
clause: lp.showdown
about: A pair of jacks beats a king.
state:
  players:
    - {hole: [JS], stake: 1}
    - {hole: [KS], stake: 1}
  public: [JH]
rest: {cards: deck}
moves:
  - move: {type: raise, player: 0}
  - move: {type: call, player: 1}
    expect: [winner == 0]
