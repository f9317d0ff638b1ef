format: 1
game: spite-and-malice
clause: sm.complete
about: With no tens a pile is complete at eleven cards.
options: {recycle: at-once, without_rank: "10"}
state:
  players:
    - {stock: [9C], hand: [QH, 9D]}
    - {stock: [4S]}
  centre: [[AS, 2S, 3S, 4S, 5S, 6S, 7S, 8S, 9S, JS], [], [], []]
  draw: [3D]
rest: {cards: players.1.discards}
moves:
  - move: {type: play_hand, player: 0, card: QH, to: 0}
    expect: ["started(centre) == 0", "len(draw) == 12"]
