format: 1
game: match-of-the-century
clause: mc.over
about: The knight could have entered, but the last card has been drawn.
options: {empty_deck: end}
state:
  players:
    - {hand: [Q6, N3, B1, B2, B3], specials: [surprise, solid]}
    - {specials: [surprise, solid]}
  draw: [P1]
rest: {events: discard, pieces: reserve}
moves:
  - move: {type: exchange, player: 0, card: Q6}
    expect: ["over"]
  - move: {type: enter, player: 0, card: N3, file: 0}
    accepted: false
    because: mc.over
