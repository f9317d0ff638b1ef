format: 1
game: match-of-the-century
clause: mc.king-lost
about: A king that falls in its own attack loses the game.
options: {power: card, defence_symbol: defender}
state:
  board: {"2,3": wK, "2,4": bP}
  players:
    - {hand: [K1, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [P6], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: advance, player: 0, card: K1, file: 2, row: 3}
  - move: {type: defend, player: 1, card: P6}
    expect: ["over", "winner == 1"]
