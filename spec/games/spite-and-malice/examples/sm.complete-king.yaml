format: 1
game: spite-and-malice
clause: sm.complete
about: A king in the queen's place completes the pile too, and goes back as a king.
options: {recycle: at-once, without_rank: none}
state:
  players:
    - {stock: [9C], hand: [KH, 9D]}
    - {stock: [4S]}
  centre: [[AS, 2S, 3S, 4S, 5S, 6S, 7S, 8S, 9S, 10S, JS], [], [], []]
  draw: [3D]
rest: {cards: players.1.discards}
moves:
  - move: {type: play_hand, player: 0, card: KH, to: 0}
    expect: ["started(centre) == 0", "'KH' in draw"]
