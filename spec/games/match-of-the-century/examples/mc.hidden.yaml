format: 1
game: match-of-the-century
clause: mc.hidden
about: A player sees their own event cards, and neither the other player's nor the draw pile.
state:
  players:
    - {hand: [N3, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [P2], specials: [surprise, solid]}
  draw: [Q1, R6]
rest: {events: discard, pieces: reserve}
views:
  0:
    players.1.hand: [null]
    draw: [null, null]
  1:
    players.1.hand: [P2]
    players.0.hand: [null, null, null, null, null]
