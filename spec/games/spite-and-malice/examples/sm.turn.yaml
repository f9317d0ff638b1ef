format: 1
game: spite-and-malice
clause: sm.turn
about: The three fits, but only for the player on turn, who then keeps the turn.
state:
  players:
    - {stock: [9C], hand: [3H, 9D]}
    - {stock: [4S], hand: [3D, 8D]}
  centre: [[AS, 2C], [], [], []]
rest: {cards: draw}
moves:
  - move: {type: play_hand, player: 1, card: 3D, to: 0}
    accepted: false
    because: sm.turn
  - move: {type: play_hand, player: 0, card: 3H, to: 0}
    expect: ["turn == 0"]
