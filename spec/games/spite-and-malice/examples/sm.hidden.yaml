format: 1
game: spite-and-malice
clause: sm.hidden
about: Each player sees their own hand and a stock's top card, and nothing in the draw pile.
state:
  players:
    - {stock: [5H, 9C], hand: [9D]}
    - {stock: [4S], hand: [6D, 8D]}
  draw: [3D, 7S]
rest: {cards: players.1.discards}
views:
  0:
    players.0.hand: [9D]
    players.0.stock: [null, 9C]
    players.1.hand: [null, null]
    draw: [null, null]
  1:
    players.0.hand: [null]
    players.0.stock: [null, 9C]
