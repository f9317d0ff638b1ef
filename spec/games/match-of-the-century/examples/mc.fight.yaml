format: 1
game: match-of-the-century
clause: mc.fight
about: Five beats two, so the attacker takes the square. A capture scores nothing.
options: {power: card}
state:
  board: {"2,3": wN, "2,4": bN}
  players:
    - {hand: [N5, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [N2], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: advance, player: 0, card: N5, file: 2, row: 3}
  - move: {type: defend, player: 1, card: N2}
    expect:
      - "board[2][4] == 'wN' and board[2][3] == None"
      - "players[1].lost == ['bN']"
      - "players[0].score == 0"
