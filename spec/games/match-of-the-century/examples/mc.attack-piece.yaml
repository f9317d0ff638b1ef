format: 1
game: match-of-the-century
clause: mc.attack
about: The knight fights with its own 3 and the rook with its own 5, whatever the cards say.
options: {power: piece, defence_symbol: defender}
state:
  board: {"2,3": wN, "2,4": bR}
  players:
    - {hand: [N6, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [R1], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: advance, player: 0, card: N6, file: 2, row: 3}
    expect: ["attack.power == 3"]
  - move: {type: defend, player: 1, card: R1}
    expect: ["players[0].lost == ['wN']", "board[2][4] == 'bR'"]
