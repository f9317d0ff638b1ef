format: 1
game: match-of-the-century
clause: mc.defend
about: The attacked pawn's owner holds a pawn card and must play it.
options: {defence_symbol: defender}
state:
  board: {"2,3": wN, "2,4": bP}
  players:
    - {hand: [N5, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [P2, N2], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: advance, player: 0, card: N5, file: 2, row: 3}
  - move: {type: yield, player: 1}
    accepted: false
    because: mc.defend
  - move: {type: defend, player: 1, card: N2}
    accepted: false
    because: mc.defend
  - move: {type: defend, player: 1, card: P2}
    expect: ["'P2' in discard"]
