format: 1
game: match-of-the-century
clause: mc.draw
about: Both hands are full again when the turn ends.
options: {draw: refill-both}
state:
  players:
    - {hand: [N3, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [P2, P3, P4, P5, Q6], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: enter, player: 0, card: N3, file: 2}
    expect: ["len(players[0].hand) == 5", "len(players[1].hand) == 5"]
