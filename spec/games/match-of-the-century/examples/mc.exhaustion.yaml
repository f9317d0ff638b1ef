format: 1
game: match-of-the-century
clause: mc.exhaustion
about: The exchange draws the last card, which ends the game.
options: {empty_deck: end}
state:
  players:
    - {hand: [Q6, B1, B2, B3, B4], specials: [surprise, solid]}
    - {specials: [surprise, solid]}
  draw: [P1]
rest: {events: discard, pieces: reserve}
moves:
  - move: {type: exchange, player: 0, card: Q6}
    expect: ["over"]
