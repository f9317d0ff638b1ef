format: 1
game: match-of-the-century
clause: mc.target
about: Player 0 reaches a target of five, and loses to the ten of the other king.
options: {target: 5, king_counts: true, retire: anywhere}
state:
  board: {"2,3": wR, "5,7": bK}
  players:
    - {hand: [B1, B2, B3, B4, B5], specials: [surprise, solid]}
    - {specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: retire, player: 0, file: 2, row: 3}
    expect: ["over", "winner == 1"]
