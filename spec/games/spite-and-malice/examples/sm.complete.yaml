format: 1
game: spite-and-malice
clause: sm.complete
about: The queen completes the pile, whose twelve cards join the one in the draw pile.
options: {recycle: at-once, without_rank: none}
state:
  players:
    - {stock: [9C], hand: [QH, 9D]}
    - {stock: [4S]}
  centre: [[AS, 2S, 3S, 4S, 5S, 6S, 7S, 8S, 9S, 10S, JS], [], [], []]
  draw: [3D]
rest: {cards: players.1.discards}
moves:
  - move: {type: play_hand, player: 0, card: QH, to: 0}
    expect: ["started(centre) == 0", "len(draw) == 13", "'QH' in draw", "len(aside) == 0"]
