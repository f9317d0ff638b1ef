format: 1
game: match-of-the-century
clause: mc.hand-limit
about: Beside the character, a seventh event card is one too many.
options: {draw: each-turn, character_counts: true}
state:
  players:
    - {hand: [N3, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [P1, P2, P3, P4, P5, Q6], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: enter, player: 0, card: N3, file: 2}
    expect: ["phase == 'trim' and turn == 1", "len(players[1].hand) == 7"]
