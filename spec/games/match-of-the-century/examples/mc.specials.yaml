format: 1
game: match-of-the-century
clause: mc.specials
about: The surprise attack is spent, and cannot be played on the next turn.
state:
  board: {"2,1": wN}
  players:
    - {hand: [B1, B2, B3, B4, B5], specials: [surprise, solid]}
    - {hand: [P2], specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: surprise, player: 0, file: 2, row: 1}
    expect: ["spent == ['surprise']", "players[0].specials == ['solid']", "len(discard) == 0"]
  - move: {type: enter, player: 1, card: P2, file: 5}
  - move: {type: surprise, player: 0, file: 2, row: 3}
    accepted: false
    because: mc.specials
