format: 1
game: spite-and-malice
clause: sm.turn
about: With three players the turn goes from player 1 to player 2, and from there to player 0.
options: {players: 3, must_play: false}
state:
  players:
    - {stock: [9C], hand: [9D]}
    - {stock: [4S], hand: [8D, 7D]}
    - {stock: [6H], hand: [5D]}
  turn: 1
rest: {cards: draw}
moves:
  - move: {type: discard, player: 1, card: 8D, to: 0}
    expect: ["turn == 2"]
  - move: {type: discard, player: 2, card: 5D, to: 0}
    expect: ["turn == 0"]
