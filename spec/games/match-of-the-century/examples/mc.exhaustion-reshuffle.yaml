format: 1
game: match-of-the-century
clause: mc.exhaustion
about: Drawing the last card ends nothing. The next exchange makes the discards the draw pile.
options: {empty_deck: reshuffle, draw: never}
state:
  players:
    - {hand: [Q6, B1, B2, B3, B4], specials: [surprise, solid]}
    - {hand: [P2], specials: [surprise, solid]}
  draw: [P1]
rest: {events: discard, pieces: reserve}
moves:
  - move: {type: exchange, player: 0, card: Q6}
    expect: ["not over", "len(draw) == 0"]
  - move: {type: exchange, player: 1, card: P2}
    expect: ["not over", "len(discard) == 0", "len(players[1].hand) == 1", "len(draw) == 44"]
