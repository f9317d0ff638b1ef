format: 1
game: match-of-the-century
clause: mc.king
about: The king leaves by the far row for ten points, and the game goes on.
options: {king_exits: true, last_row: exit}
state:
  board: {"2,6": wK}
  players:
    - {hand: [K1, B1, B2, B3, B4], specials: [surprise, solid]}
    - {specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: advance, player: 0, card: K1, file: 2, row: 6}
    expect: ["board[2][7] == None", "players[0].score == 10", "len(players[0].lost) == 0", "not over"]
