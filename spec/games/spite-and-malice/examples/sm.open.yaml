format: 1
game: spite-and-malice
clause: sm.open
about: A two cannot start a pile. An ace can, and so can a king.
state:
  players:
    - {stock: [9C], hand: [2H, AS, KD, 9D]}
    - {stock: [4S]}
rest: {cards: draw}
moves:
  - move: {type: play_hand, player: 0, card: 2H, to: 0}
    accepted: false
    because: sm.open
  - move: {type: play_hand, player: 0, card: AS, to: 0}
    expect: ["centre[0] == ['AS']"]
  - move: {type: play_hand, player: 0, card: KD, to: 1}
    expect: ["centre[1] == ['KD']"]
