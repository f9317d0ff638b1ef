format: 1
game: match-of-the-century
clause: mc.exhaustion
about: The next turn's draw takes the last card, so the game ends before the hand is trimmed.
options: {empty_deck: end, draw: each-turn}
state:
  players:
    - {hand: [N3, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [P1, P2, P3, P4, P5, P6, Q6], specials: [surprise, solid]}
  draw: [R1]
rest: {events: discard, pieces: reserve}
moves:
  - move: {type: enter, player: 0, card: N3, file: 2}
    expect: ["over"]
