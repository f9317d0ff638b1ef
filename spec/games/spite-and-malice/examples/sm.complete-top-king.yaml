format: 1
game: spite-and-malice
clause: sm.complete
about: The king is not wild. It follows the queen, and completes the pile.
options: {top_rank: K, recycle: at-once, without_rank: none}
state:
  players:
    - {stock: [9C], hand: [KH, QD, 9D]}
    - {stock: [4S]}
  centre: [[AS, 2S, 3S, 4S, 5S, 6S, 7S, 8S, 9S, 10S, JS], [], [], []]
rest: {cards: draw}
moves:
  - move: {type: play_hand, player: 0, card: KH, to: 0}
    accepted: false
    because: sm.build
  - move: {type: play_hand, player: 0, card: QD, to: 0}
    expect: ["len(centre[0]) == 12"]
  - move: {type: play_hand, player: 0, card: KH, to: 0}
    expect: ["started(centre) == 0", "'KH' in draw"]
