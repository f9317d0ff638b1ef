format: 1
game: spite-and-malice
clause: sm.draw
about: The next player kept two cards and draws three. The player who discarded draws nothing yet.
options: {hand_size: 5, refill: turn-start}
state:
  players:
    - {stock: [9C], hand: [7H, 9D]}
    - {stock: [4S], hand: [6D, 8D]}
rest: {cards: draw}
moves:
  - move: {type: discard, player: 0, card: 9D, to: 0}
    expect:
      - "len(players[1].hand) == 5"
      - "'6D' in players[1].hand and '8D' in players[1].hand"
      - "players[0].hand == ['7H']"
