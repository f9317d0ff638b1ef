format: 1
game: spite-and-malice
clause: sm.complete
about: The completed pile waits aside, and becomes the draw pile in the middle of the next draw.
options: {recycle: when-empty, hand_size: 5, refill: turn-start, without_rank: none}
state:
  players:
    - {stock: [9C], hand: [QH, 9D]}
    - {stock: [4S]}
  centre: [[AS, 2S, 3S, 4S, 5S, 6S, 7S, 8S, 9S, 10S, JS], [], [], []]
  draw: [3D]
rest: {cards: players.1.discards}
moves:
  - move: {type: play_hand, player: 0, card: QH, to: 0}
    expect: ["len(aside) == 12", "draw == ['3D']"]
  - move: {type: discard, player: 0, card: 9D, to: 0}
    expect: ["len(players[1].hand) == 5", "'3D' in players[1].hand", "len(aside) == 0", "len(draw) == 8"]
