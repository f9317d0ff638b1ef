format: 1
game: spite-and-malice
clause: sm.complete
about: The pile is shuffled in before the empty hand is refilled, so the draw is not short.
options: {hand_size: 5, without_rank: none}
state:
  players:
    - {stock: [9C], hand: [QH]}
    - {stock: [4S]}
  centre: [[AS, 2S, 3S, 4S, 5S, 6S, 7S, 8S, 9S, 10S, JS], [], [], []]
  draw: [3D]
rest: {cards: players.1.discards}
moves:
  - move: {type: play_hand, player: 0, card: QH, to: 0}
    expect: ["not over", "len(players[0].hand) == 5", "len(draw) == 8"]
