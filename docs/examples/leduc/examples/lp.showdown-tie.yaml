format: 1
game: ..
clause: lp.showdown
about: Two queens split the pot.
state:
  players:
    - {hole: [QS], stake: 1}
    - {hole: [QH], stake: 1}
  public: [JH]
rest: {cards: deck}
moves:
  - move: {type: raise, player: 0}
  - move: {type: call, player: 1}
    expect: [over, winner == None]
