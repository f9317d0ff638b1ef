format: 1
game: match-of-the-century
clause: mc.fight
about: The beaten knight can be entered again.
options: {power: card, lost_pieces: reserve}
state:
  board: {"2,3": wN, "2,4": bN}
  players:
    - {hand: [N3, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [N2], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: advance, player: 0, card: N3, file: 2, row: 3}
  - move: {type: defend, player: 1, card: N2}
    expect: ["'bN' in players[1].reserve", "not players[1].lost"]
