format: 1
game: match-of-the-century
clause: mc.draw
about: The next player holds two cards and draws three.
options: {draw: refill}
state:
  players:
    - {hand: [N3, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [P2, Q6], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: enter, player: 0, card: N3, file: 2}
    expect: ["len(players[0].hand) == 4", "len(players[1].hand) == 5"]
