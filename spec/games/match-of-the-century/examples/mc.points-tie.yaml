format: 1
game: match-of-the-century
clause: mc.points
about: Both kings are on the board and nothing is scored, so nobody wins.
options: {empty_deck: end}
state:
  board: {"0,0": wK, "5,7": bK}
  players:
    - {hand: [Q6, B1, B2, B3, B4], specials: [surprise, solid]}
    - {specials: [surprise, solid]}
  draw: [P1]
rest: {events: discard, pieces: reserve}
moves:
  - move: {type: exchange, player: 0, card: Q6}
    expect: ["over", "winner == None"]
