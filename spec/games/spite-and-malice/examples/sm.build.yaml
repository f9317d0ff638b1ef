format: 1
game: spite-and-malice
clause: sm.build
about: On a two only a three fits, in any suit.
state:
  players:
    - {stock: [9C], hand: [2H, 3H, 4C, AD]}
    - {stock: [4S]}
  centre: [[AS, 2C], [], [], []]
rest: {cards: draw}
moves:
  - move: {type: play_hand, player: 0, card: 4C, to: 0}
    accepted: false
    because: sm.build
  - move: {type: play_hand, player: 0, card: 2H, to: 0}
    accepted: false
    because: sm.build
  - move: {type: play_hand, player: 0, card: AD, to: 0}
    accepted: false
    because: sm.build
  - move: {type: play_hand, player: 0, card: 3H, to: 0}
    expect: ["centre[0] == ['AS', '2C', '3H']"]
