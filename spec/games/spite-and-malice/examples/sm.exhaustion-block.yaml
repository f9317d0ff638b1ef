format: 1
game: spite-and-malice
clause: sm.exhaustion
about: The next player cannot draw a full hand, so the game ends with no winner.
options: {short_draw: block, blocked_winner: nobody}
state:
  players:
    - {stock: [9C], hand: [7H, 9D]}
    - {stock: [4S]}
  draw: [3D]
rest: {cards: players.1.discards}
moves:
  - move: {type: discard, player: 0, card: 9D, to: 0}
    expect: ["over", "winner == None"]
