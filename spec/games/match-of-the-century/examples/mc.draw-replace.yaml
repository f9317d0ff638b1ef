format: 1
game: match-of-the-century
clause: mc.draw
about: The attacker and the defender each draw for the card that they play.
options: {draw: replace}
state:
  board: {"2,3": "wN", "2,4": "bN"}
  players:
    - {hand: [N5, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [N2, P2, R1, R2, R3], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: advance, player: 0, card: N5, file: 2, row: 3}
    expect: ["len(players[0].hand) == 5", "len(players[1].hand) == 5", "len(draw) == 39"]
  - move: {type: defend, player: 1, card: N2}
    expect: ["len(players[1].hand) == 5", "len(draw) == 38", "len(discard) == 2"]
