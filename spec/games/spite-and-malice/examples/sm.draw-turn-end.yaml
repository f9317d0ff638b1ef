format: 1
game: spite-and-malice
clause: sm.draw
about: The player who discards draws to a full hand at once, and so does the next player.
options: {hand_size: 5, refill: turn-end}
state:
  players:
    - {stock: [9C], hand: [7H, 9D]}
    - {stock: [4S], hand: [6D, 8D]}
rest: {cards: draw}
moves:
  - move: {type: discard, player: 0, card: 9D, to: 0}
    expect: ["len(players[0].hand) == 5", "len(players[1].hand) == 5"]
