format: 1
game: spite-and-malice
clause: sm.must-play
about: An ace could start a pile, so the turn cannot end.
options: {must_play: true, must_open: true}
state:
  players:
    - {stock: [9C], hand: [AH, 9D]}
    - {stock: [4S]}
rest: {cards: draw}
moves:
  - move: {type: discard, player: 0, card: 9D, to: 0}
    accepted: false
    because: sm.must-play
