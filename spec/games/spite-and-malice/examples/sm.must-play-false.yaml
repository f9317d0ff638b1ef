format: 1
game: spite-and-malice
clause: sm.must-play
about: The player keeps a three that would fit, and ends the turn.
options: {must_play: false}
state:
  players:
    - {stock: [9C], hand: [3H, 9D]}
    - {stock: [4S]}
  centre: [[AS, 2C], [], [], []]
rest: {cards: draw}
moves:
  - move: {type: discard, player: 0, card: 9D, to: 0}
    expect: ["turn == 1", "'3H' in players[0].hand"]
