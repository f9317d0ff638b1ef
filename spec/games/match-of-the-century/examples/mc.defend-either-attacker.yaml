format: 1
game: match-of-the-century
clause: mc.defend
about: A card of the attacking knight answers and forbids a yield. A rook card does not answer.
options: {defence_symbol: either}
state:
  board: {"2,3": "wN", "2,4": "bP"}
  players:
    - {hand: [N5, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [N2, R2], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: advance, player: 0, card: N5, file: 2, row: 3}
  - move: {type: yield, player: 1}
    accepted: false
    because: mc.defend
  - move: {type: defend, player: 1, card: R2}
    accepted: false
    because: mc.defend
  - move: {type: defend, player: 1, card: N2}
    expect: ["'N2' in discard"]
