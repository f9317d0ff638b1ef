format: 1
game: match-of-the-century
clause: mc.exhaustion
about: The next player needs four cards and draws the two that are left, which ends the game.
options: {empty_deck: end-on-need, draw: refill}
state:
  players:
    - {hand: [N5, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [P2], specials: [surprise, solid]}
  draw: [P1, R1]
rest: {events: discard, pieces: reserve}
moves:
  - move: {type: enter, player: 0, card: N5, file: 2}
    expect: ["over", "len(players[1].hand) == 3"]
