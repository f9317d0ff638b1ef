format: 1
game: spite-and-malice
clause: sm.win
about: Playing the last stock card wins at once, with cards still in the hand.
state:
  players:
    - {stock: [3H], hand: [9D]}
    - {stock: [4S]}
  centre: [[AS, 2C], [], [], []]
rest: {cards: draw}
moves:
  - move: {type: play_stock, player: 0, card: 3H, to: 0}
    expect: ["over", "winner == 0"]
