format: 1
game: match-of-the-century
clause: mc.hand-limit
about: The next player draws an eighth card, and acts before dropping one.
options: {draw: each-turn, trim_at: turn-end}
state:
  players:
    - {hand: [N3, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [P1, P6, P2, P3, P4, P5, Q6], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: enter, player: 0, card: N3, file: 2}
    expect: ["phase == 'action' and turn == 1", "len(players[1].hand) == 8"]
  - move: {type: exchange, player: 1, card: P1}
    expect: ["phase == 'trim' and turn == 1"]
