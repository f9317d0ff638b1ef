format: 1
game: spite-and-malice
clause: sm.must-play
about: A king could start a pile, so it cannot be discarded.
options: {must_play: true, must_open: true, must_play_wild: true}
state:
  players:
    - {stock: [9C], hand: [KH, 9D]}
    - {stock: [4S]}
rest: {cards: draw}
moves:
  - move: {type: discard, player: 0, card: KH, to: 0}
    accepted: false
    because: sm.must-play
