format: 1
game: match-of-the-century
clause: mc.fight
about: An entering attacker that ties goes from the reserve to the lost pieces.
options: {last_row: wait}
state:
  board: {"2,0": bN}
  players:
    - {hand: [N3, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [N3], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: enter, player: 0, card: N3, file: 2}
  - move: {type: defend, player: 1, card: N3}
    expect: ["players[0].lost == ['wN']", "'wN' not in players[0].reserve", "board[2][0] == None"]
