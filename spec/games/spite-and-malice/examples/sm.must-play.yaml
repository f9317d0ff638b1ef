format: 1
game: spite-and-malice
clause: sm.must-play
about: The three in the hand must be played before the turn can end.
options: {must_play: true}
state:
  players:
    - {stock: [9C], hand: [3H, 9D]}
    - {stock: [4S]}
  centre: [[AS, 2C], [], [], []]
rest: {cards: draw}
moves:
  - move: {type: discard, player: 0, card: 9D, to: 0}
    accepted: false
    because: sm.must-play
  - move: {type: play_hand, player: 0, card: 3H, to: 0}
  - move: {type: discard, player: 0, card: 9D, to: 0}
    expect: ["turn == 1"]
