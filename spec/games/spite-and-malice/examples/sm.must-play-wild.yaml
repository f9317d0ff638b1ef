format: 1
game: spite-and-malice
clause: sm.must-play
about: A king fits the started pile, so the turn cannot end.
options: {must_play: true, must_play_wild: true, top_rank: Q, wild_not: []}
state:
  players:
    - {stock: [9C], hand: [KH, 9D]}
    - {stock: [4S]}
  centre: [[AS, 2C], [], [], []]
rest: {cards: draw}
moves:
  - move: {type: discard, player: 0, card: 9D, to: 0}
    accepted: false
    because: sm.must-play
