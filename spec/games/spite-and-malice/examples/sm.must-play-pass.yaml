format: 1
game: spite-and-malice
clause: sm.must-play
about: A player with no hand cannot pass while the stock card fits.
options: {must_play: true, short_draw: play-on}
state:
  players:
    - {stock: [9C, 3H]}
    - {stock: [4S]}
  centre: [[AS, 2C], [], [], []]
  draw: []
rest: {cards: players.1.discards}
moves:
  - move: {type: pass, player: 0}
    accepted: false
    because: sm.must-play
