format: 1
game: match-of-the-century
clause: mc.points
about: The king on the board counts ten, which beats a scored queen.
options: {king_counts: true, empty_deck: end, scored_pieces: out}
state:
  board: {"5,7": bK}
  players:
    - {hand: [Q6, B1, B2, B3, B4], specials: [surprise, solid], scored: [Q], score: 9}
    - {specials: [surprise, solid]}
  draw: [P1]
rest: {events: discard, pieces: reserve}
moves:
  - move: {type: exchange, player: 0, card: Q6}
    expect: ["over", "winner == 1"]
