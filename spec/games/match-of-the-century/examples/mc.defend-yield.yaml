format: 1
game: match-of-the-century
clause: mc.defend
about: A defender with no matching card is still asked, and yields.
state:
  board: {"2,3": wN, "2,4": bP}
  players:
    - {hand: [N1, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [Q6], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: advance, player: 0, card: N1, file: 2, row: 3}
    expect: ["phase == 'defend'"]
  - move: {type: yield, player: 1}
    expect: ["players[1].lost == ['bP']", "board[2][4] == 'wN'"]
