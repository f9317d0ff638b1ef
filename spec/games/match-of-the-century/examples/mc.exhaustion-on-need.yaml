format: 1
game: match-of-the-century
clause: mc.exhaustion
about: Drawing the last card does not end the game. The next exchange finds none, and does.
options: {empty_deck: end-on-need, draw: never}
state:
  players:
    - {hand: [N5, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [P2], specials: [surprise, solid]}
  draw: [P1]
rest: {events: discard, pieces: reserve}
moves:
  - move: {type: exchange, player: 0, card: N5}
    expect: ["not over", "not draw"]
  - move: {type: exchange, player: 1, card: P2}
    expect: ["over"]
