format: 1
game: match-of-the-century
clause: mc.turn
about: Only the player on turn acts, and only once.
state:
  players:
    - {hand: [N3, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [P2], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: enter, player: 1, card: P2, file: 0}
    accepted: false
    because: mc.turn
  - move: {type: enter, player: 0, card: N3, file: 2}
    expect: ["turn == 1", "phase == 'action'"]
  - move: {type: enter, player: 0, card: B1, file: 3}
    accepted: false
    because: mc.turn
