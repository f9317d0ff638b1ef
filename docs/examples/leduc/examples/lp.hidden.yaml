format: 1
game: ..
clause: lp.hidden
about: A player sees their own card and the public one.
state:
  players:
    - {hole: [JS], stake: 1}
    - {hole: [KS], stake: 1}
  public: [QH]
rest: {cards: deck}
views:
  0: {players.0.hole: [JS], players.1.hole: [null], public: [QH], deck: [null, null, null]}
