format: 1
game: spite-and-malice
clause: sm.wild
about: The king stands for the three, so the pile goes on with a four.
state:
  players:
    - {stock: [9C], hand: [KD, 3H, 4C, 9D]}
    - {stock: [4S]}
  centre: [[AS, 2C], [], [], []]
rest: {cards: draw}
moves:
  - move: {type: play_hand, player: 0, card: KD, to: 0}
    expect: ["top(centre[0]) == 'KD'"]
  - move: {type: play_hand, player: 0, card: 3H, to: 0}
    accepted: false
    because: sm.build
  - move: {type: play_hand, player: 0, card: 4C, to: 0}
    expect: ["centre[0] == ['AS', '2C', 'KD', '4C']"]
