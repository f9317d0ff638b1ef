format: 1
game: match-of-the-century
clause: mc.attack
about: The knight's 3 and its card's 4 equal the rook's 5 and its card's 2.
options: {power: sum, defence_symbol: defender}
state:
  board: {"2,3": wN, "2,4": bR}
  players:
    - {hand: [N4, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [R2], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: advance, player: 0, card: N4, file: 2, row: 3}
    expect: ["attack.power == 7"]
  - move: {type: defend, player: 1, card: R2}
    expect: ["players[0].lost == ['wN']", "players[1].lost == ['bR']"]
