format: 1
game: spite-and-malice
clause: sm.wild
about: The king can be neither an ace nor a seven, but it can be an eight.
options: {wild_not: [A, '7'], top_rank: Q, without_rank: none}
state:
  players:
    - {stock: [9C], hand: [KH, 7D, 2D]}
    - {stock: [4S]}
  centre: [[AS, 2S, 3S, 4S, 5S, 6S], [], [], []]
rest: {cards: draw}
moves:
  - move: {type: play_hand, player: 0, card: KH, to: 1}
    accepted: false
    because: sm.wild
  - move: {type: play_hand, player: 0, card: KH, to: 0}
    accepted: false
    because: sm.wild
  - move: {type: play_hand, player: 0, card: 7D, to: 0}
  - move: {type: play_hand, player: 0, card: KH, to: 0}
    expect: ["len(centre[0]) == 8"]
