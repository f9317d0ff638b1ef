format: 1
game: match-of-the-century
clause: mc.pass
about: A player who could play or exchange a card cannot pass.
state:
  players:
    - {hand: [B1, B2, B3, B4, B5], specials: [surprise, solid]}
    - {specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: pass, player: 0}
    accepted: false
    because: mc.pass
