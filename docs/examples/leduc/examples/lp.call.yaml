format: 1
game: ..
clause: lp.call
about: A call matches a raise and ends the round.
state:
  turn: 1
  raises: 1
  players:
    - {hole: [JS], stake: 3}
    - {hole: [QS], stake: 1}
rest: {cards: deck}
moves:
  - move: {type: call, player: 1}
    expect: ['players[1].stake == 3', raises == 0]
