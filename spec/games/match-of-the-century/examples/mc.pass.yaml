format: 1
game: match-of-the-century
clause: mc.pass
about: With no cards and no piece on the board both players must pass, which ends the game.
options: {draw: never}
state:
  players:
    - {specials: [surprise, solid]}
    - {specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: pass, player: 0}
    expect: ["not over", "passes == 1", "turn == 1"]
  - move: {type: pass, player: 1}
    expect: ["over"]
