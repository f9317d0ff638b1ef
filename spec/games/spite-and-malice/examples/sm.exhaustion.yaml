format: 1
game: spite-and-malice
clause: sm.exhaustion
about: The next player draws the only card that is left, and plays on.
options: {short_draw: play-on, refill: turn-start}
state:
  players:
    - {stock: [9C], hand: [7H, 9D]}
    - {stock: [4S]}
  draw: [3D]
rest: {cards: players.1.discards}
moves:
  - move: {type: discard, player: 0, card: 9D, to: 0}
    expect: ["not over", "players[1].hand == ['3D']", "len(draw) == 0"]
