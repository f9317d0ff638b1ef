format: 1
game: ..
clause: lp.public
about: Two calls end the first round, and a card is turned up.
options: {opener: 0}
state:
  players:
    - {hole: [JS], stake: 1}
    - {hole: [QS], stake: 1}
rest: {cards: deck}
moves:
  - move: {type: call, player: 0}
    expect: [not public]
  - move: {type: call, player: 1}
    expect: [len(public) == 1, len(deck) == 3]
