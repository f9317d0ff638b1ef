format: 1
game: spite-and-malice
clause: sm.exhaustion
about: A player who holds a card cannot pass, and the discard breaks the run of passes.
options: {short_draw: play-on}
state:
  players:
    - {stock: [9C]}
    - {stock: [4S], hand: [8D]}
  draw: []
rest: {cards: players.1.discards}
moves:
  - move: {type: pass, player: 0}
  - move: {type: pass, player: 1}
    accepted: false
    because: sm.exhaustion
  - move: {type: discard, player: 1, card: 8D, to: 0}
    expect: ["passes == 0"]
  - move: {type: pass, player: 0}
    expect: ["not over"]
