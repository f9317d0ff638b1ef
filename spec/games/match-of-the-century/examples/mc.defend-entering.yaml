format: 1
game: match-of-the-century
clause: mc.defend
about: A defender who holds the right card cannot yield, to an entering attacker either.
options: {king_exits: false, defence_symbol: defender}
state:
  board: {"2,0": bK}
  players:
    - {hand: [N3, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [K1], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: enter, player: 0, card: N3, file: 2}
  - move: {type: yield, player: 1}
    accepted: false
    because: mc.defend
