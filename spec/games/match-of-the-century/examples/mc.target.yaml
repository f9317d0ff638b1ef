format: 1
game: match-of-the-century
clause: mc.target
about: One more point makes 100 and ends the game.
options: {target: 100, scored_pieces: reserve, retire: anywhere}
state:
  board: {"2,3": wP}
  players:
    - {hand: [B1, B2, B3, B4, B5], specials: [surprise, solid], score: 99}
    - {specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: retire, player: 0, file: 2, row: 3}
    expect: ["over", "winner == 0"]
