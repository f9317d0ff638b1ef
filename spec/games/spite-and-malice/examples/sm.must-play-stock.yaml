format: 1
game: spite-and-malice
clause: sm.must-play
about: A stock card that fits must be played too.
options: {must_play: true}
state:
  players:
    - {stock: [9C, 3H], hand: [9D]}
    - {stock: [4S]}
  centre: [[AS, 2C], [], [], []]
rest: {cards: draw}
moves:
  - move: {type: discard, player: 0, card: 9D, to: 0}
    accepted: false
    because: sm.must-play
