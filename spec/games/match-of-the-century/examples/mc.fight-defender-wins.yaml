format: 1
game: match-of-the-century
clause: mc.fight
about: Six beats five, so the defender stays and then takes their own turn.
options: {power: card}
state:
  board: {"2,3": wN, "2,4": bN}
  players:
    - {hand: [N5, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [N6], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: advance, player: 0, card: N5, file: 2, row: 3}
  - move: {type: defend, player: 1, card: N6}
    expect:
      - "board[2][4] == 'bN' and board[2][3] == None"
      - "players[0].lost == ['wN']"
      - "turn == 1 and phase == 'action'"
