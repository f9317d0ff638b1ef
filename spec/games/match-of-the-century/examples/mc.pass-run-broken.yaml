format: 1
game: match-of-the-century
clause: mc.pass
about: A move between two passes keeps the game going.
options: {draw: never}
state:
  players:
    - {specials: [surprise, solid]}
    - {hand: [P2], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: pass, player: 0}
  - move: {type: enter, player: 1, card: P2, file: 5}
    expect: ["passes == 0"]
  - move: {type: pass, player: 0}
    expect: ["not over"]
