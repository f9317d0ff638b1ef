format: 1
game: match-of-the-century
clause: mc.enter
about: Each player brings a piece to their own first row.
state:
  players:
    - {hand: [N3, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [P2], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: enter, player: 0, card: Q6, file: 2}
    accepted: false
    because: mc.enter
  - move: {type: enter, player: 0, card: N3, file: 2}
    expect: ["board[2][0] == 'wN'", "'wN' not in players[0].reserve", "discard == ['N3']"]
  - move: {type: enter, player: 1, card: P2, file: 5}
    expect: ["board[5][7] == 'bP'"]
