format: 1
game: match-of-the-century
clause: mc.king-lost
about: Both kings fall, so one scored pawn decides the game.
options: {scored_pieces: out}
state:
  board: {"2,3": wK, "2,4": bK}
  players:
    - {hand: [K3, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [K3], specials: [surprise, solid], scored: [P], score: 1}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: advance, player: 0, card: K3, file: 2, row: 3}
  - move: {type: defend, player: 1, card: K3}
    expect: ["over", "winner == 1"]
