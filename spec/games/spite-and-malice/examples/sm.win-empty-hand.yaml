format: 1
game: spite-and-malice
clause: sm.win
about: Playing out the hand wins nothing.
state:
  players:
    - {stock: [9C], hand: [3H]}
    - {stock: [4S]}
  centre: [[AS, 2C], [], [], []]
rest: {cards: draw}
moves:
  - move: {type: play_hand, player: 0, card: 3H, to: 0}
    expect: ["not over"]
