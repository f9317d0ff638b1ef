format: 1
game: spite-and-malice
clause: sm.discard-top
about: The three on top of a discard pile may be played, and the buried one may not.
state:
  players:
    - {stock: [9C], hand: [9D], discards: [[3D, 8C], [7S, 3H], [], []]}
    - {stock: [4S]}
  centre: [[AS, 2C], [], [], []]
rest: {cards: draw}
moves:
  - move: {type: play_discard, player: 0, card: 3D, pile: 0, to: 0}
    accepted: false
    because: sm.discard-top
  - move: {type: play_discard, player: 0, card: 3H, pile: 1, to: 0}
    expect: ["top(centre[0]) == '3H'", "players[0].discards[1] == ['7S']"]
