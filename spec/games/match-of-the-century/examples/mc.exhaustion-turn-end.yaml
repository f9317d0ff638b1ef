format: 1
game: match-of-the-century
clause: mc.exhaustion
about: The last card is drawn in an attack, which is still fought out.
options: {draw: replace, empty_deck: end, end_at: turn-end, press_on: false}
state:
  board: {"2,3": wN, "2,4": bR}
  players:
    - {hand: [N3, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [P2, P3, P4, P5, Q6], specials: [surprise, solid]}
  draw: [K1]
rest: {events: discard, pieces: reserve}
moves:
  - move: {type: advance, player: 0, card: N3, file: 2, row: 3}
    expect: ["not over and phase == 'defend'"]
  - move: {type: yield, player: 1}
    expect: ["over"]
