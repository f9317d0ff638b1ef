format: 1
game: match-of-the-century
clause: mc.retire
about: The retired rook scores five and can be entered again.
options: {retire: anywhere, scored_pieces: reserve}
state:
  board: {"2,3": wR}
  players:
    - {hand: [B1, B2, B3, B4, B5], specials: [surprise, solid]}
    - {specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: retire, player: 0, file: 2, row: 3}
    expect: ["players[0].score == 5", "'wR' in players[0].reserve", "len(players[0].scored) == 0"]
