format: 1
game: spite-and-malice
clause: sm.discard
about: >-
  The source's worked example, in which the ace opens, the two follows, nothing else fits and the jack is
  discarded.
state:
  players:
    - {stock: [9C], hand: [AS, 2C, JS, 7C, 8H]}
    - {stock: [4S]}
rest: {cards: draw}
moves:
  - move: {type: play_hand, player: 0, card: AS, to: 0}
  - move: {type: play_hand, player: 0, card: 2C, to: 0}
    expect: ["centre[0] == ['AS', '2C']", "len(players[0].hand) == 3"]
  - move: {type: play_hand, player: 0, card: 7C, to: 0}
    accepted: false
    because: sm.build
  - move: {type: play_hand, player: 0, card: 8H, to: 0}
    accepted: false
    because: sm.build
  - move: {type: play_hand, player: 0, card: JS, to: 0}
    accepted: false
    because: sm.build
  - move: {type: discard, player: 0, card: JS, to: 0}
    expect: ["players[0].discards[0] == ['JS']", "turn == 1"]
