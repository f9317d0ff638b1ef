format: 1
game: match-of-the-century
clause: mc.target
about: A score of 99 does not end the game, even with a king on the board.
options: {target: 100, scored_pieces: reserve, retire: anywhere}
state:
  board: {"2,3": wP, "0,0": wK}
  players:
    - {hand: [B1, B2, B3, B4, B5], specials: [surprise, solid], score: 98}
    - {specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: retire, player: 0, file: 2, row: 3}
    expect: ["not over", "players[0].score == 99"]
