format: 1
game: match-of-the-century
clause: mc.king
about: A king that reaches the far row stays there and scores nothing.
options: {king_exits: false}
state:
  board: {"2,6": wK}
  players:
    - {hand: [K1, B1, B2, B3, B4], specials: [surprise, solid]}
    - {specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: advance, player: 0, card: K1, file: 2, row: 6}
    expect: ["board[2][7] == 'wK'", "players[0].score == 0"]
