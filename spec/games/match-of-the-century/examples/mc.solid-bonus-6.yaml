format: 1
game: match-of-the-century
clause: mc.solid
about: One and a bonus of six beat the attacker's six.
options: {solid_bonus: 6, power: card}
state:
  board: {"2,3": "wN", "2,4": "bN"}
  players:
    - {hand: [N6, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [N1], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: advance, player: 0, card: N6, file: 2, row: 3}
  - move: {type: defend, player: 1, card: N1, solid: true}
    expect: ["players[0].lost == ['wN']", "len(players[1].lost) == 0"]
