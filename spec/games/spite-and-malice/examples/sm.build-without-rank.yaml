format: 1
game: spite-and-malice
clause: sm.build
about: With no tens the jack follows the nine.
options: {without_rank: "10"}
state:
  players:
    - {stock: [5C], hand: [JH, QD]}
    - {stock: [4S]}
  centre: [[AS, 2S, 3S, 4S, 5S, 6S, 7S, 8S, 9S], [], [], []]
rest: {cards: draw}
moves:
  - move: {type: play_hand, player: 0, card: QD, to: 0}
    accepted: false
    because: sm.build
  - move: {type: play_hand, player: 0, card: JH, to: 0}
    expect: ["top(centre[0]) == 'JH'"]
