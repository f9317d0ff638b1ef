format: 1
game: spite-and-malice
clause: sm.over
about: The four would fit, but the game has been won.
state:
  players:
    - {stock: [3H], hand: [4D, 9D]}
    - {stock: [4S]}
  centre: [[AS, 2C], [], [], []]
rest: {cards: draw}
moves:
  - move: {type: play_stock, player: 0, card: 3H, to: 0}
    expect: ["over"]
  - move: {type: play_hand, player: 0, card: 4D, to: 0}
    accepted: false
    because: sm.over
