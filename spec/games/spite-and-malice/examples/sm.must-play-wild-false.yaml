format: 1
game: spite-and-malice
clause: sm.must-play
about: The three must be played, but the kings in the hand and on the stock may be kept.
options: {must_play: true, must_play_wild: false}
state:
  players:
    - {stock: [9C, KS], hand: [KH, 3D, 9D]}
    - {stock: [4S]}
  centre: [[AS, 2C], [], [], []]
rest: {cards: draw}
moves:
  - move: {type: discard, player: 0, card: 9D, to: 0}
    accepted: false
    because: sm.must-play
  - move: {type: play_hand, player: 0, card: 3D, to: 0}
  - move: {type: discard, player: 0, card: 9D, to: 0}
    expect: ["'KH' in players[0].hand", "turn == 1"]
