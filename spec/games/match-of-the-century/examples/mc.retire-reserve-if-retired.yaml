format: 1
game: match-of-the-century
clause: mc.retire
about: The knight leaves by the last row for good, and the retired rook can be entered again.
options: {last_row: exit, scored_pieces: reserve-if-retired}
state:
  board: {"2,6": wN, "4,4": bR}
  players:
    - {hand: [N3, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [P2, Q6], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: advance, player: 0, card: N3, file: 2, row: 6}
    expect: ["players[0].scored == ['wN']"]
  - move: {type: retire, player: 1, file: 4, row: 4}
    expect: ["'bR' in players[1].reserve", "players[1].score == 5"]
