format: 1
game: spite-and-malice
clause: sm.empty-hand
about: Discarding the last hand card ends the turn and brings no new ones.
options: {refill: turn-start}
state:
  players:
    - {stock: [9C], hand: [9D]}
    - {stock: [4S]}
rest: {cards: draw}
moves:
  - move: {type: discard, player: 0, card: 9D, to: 0}
    expect: ["len(players[0].hand) == 0", "turn == 1"]
