format: 1
game: match-of-the-century
clause: mc.fight
about: Two knights with equal cards are both lost.
state:
  board: {"2,3": wN, "2,4": bN}
  players:
    - {hand: [N3, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [N3], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: advance, player: 0, card: N3, file: 2, row: 3}
  - move: {type: defend, player: 1, card: N3}
    expect:
      - "board[2][3] == None and board[2][4] == None"
      - "players[0].lost == ['wN']"
      - "players[1].lost == ['bN']"
