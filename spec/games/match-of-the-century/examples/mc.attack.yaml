format: 1
game: match-of-the-century
clause: mc.attack
about: The knight attacks with the five on its card, and stays where it is until the answer.
options: {power: card}
state:
  board: {"2,3": wN, "2,4": bP}
  players:
    - {hand: [N5, B1, B2, B3, B4], specials: [surprise, solid]}
    - {specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: advance, player: 0, card: N5, file: 2, row: 3}
    expect:
      - "phase == 'defend'"
      - "turn == 1"
      - "attack.piece == 'wN' and attack.file == 2"
      - "attack.from == 3 and attack.to == 4"
      - "attack.power == 5"
      - "board[2][3] == 'wN' and board[2][4] == 'bP'"
      - "discard == ['N5']"
