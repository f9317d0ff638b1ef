format: 1
game: spite-and-malice
clause: sm.hand
about: A player plays the three in their own hand, and not the one in the other hand.
state:
  players:
    - {stock: [9C], hand: [3H, 9D]}
    - {stock: [4S], hand: [3D]}
  centre: [[AS, 2C], [], [], []]
rest: {cards: draw}
moves:
  - move: {type: play_hand, player: 0, card: 3D, to: 0}
    accepted: false
    because: sm.hand
  - move: {type: play_hand, player: 0, card: 3H, to: 0}
    expect: ["top(centre[0]) == '3H'", "players[0].hand == ['9D']"]
