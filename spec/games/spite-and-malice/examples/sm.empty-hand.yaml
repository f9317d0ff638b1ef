format: 1
game: spite-and-malice
clause: sm.empty-hand
about: Playing the last hand card brings five new ones, and the turn goes on.
options: {hand_size: 5}
state:
  players:
    - {stock: [9C], hand: [3H]}
    - {stock: [4S]}
  centre: [[AS, 2C], [], [], []]
rest: {cards: draw}
moves:
  - move: {type: play_hand, player: 0, card: 3H, to: 0}
    expect: ["len(players[0].hand) == 5", "turn == 0"]
