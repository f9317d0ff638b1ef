format: 1
game: match-of-the-century
clause: mc.points
about: The last card is drawn, and five points beat one.
options: {empty_deck: end, scored_pieces: out}
state:
  players:
    - {hand: [Q6, B1, B2, B3, B4], specials: [surprise, solid], scored: [P], score: 1}
    - {specials: [surprise, solid], scored: [R], score: 5}
  draw: [P1]
rest: {events: discard, pieces: reserve}
moves:
  - move: {type: exchange, player: 0, card: Q6}
    expect: ["over", "winner == 1"]
