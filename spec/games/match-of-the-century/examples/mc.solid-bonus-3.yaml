format: 1
game: match-of-the-century
clause: mc.solid
about: Three and a bonus of three beat the attacker's five.
options: {solid_bonus: 3}
state:
  board: {"2,3": wN, "2,4": bN}
  players:
    - {hand: [N5, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [N3], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: advance, player: 0, card: N5, file: 2, row: 3}
  - move: {type: defend, player: 1, card: N3, solid: true}
    expect: ["players[0].lost == ['wN']", "len(players[1].lost) == 0", "spent == ['solid']"]
