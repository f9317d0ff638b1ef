format: 1
game: match-of-the-century
clause: mc.attack
about: A knight that enters onto an enemy attacks from the reserve.
options: {king_exits: false}
state:
  board: {"2,0": bK}
  players:
    - {hand: [N5, B1, B2, B3, B4], specials: [surprise, solid]}
    - {specials: [surprise, solid]}
rest: {events: draw, pieces: reserve}
moves:
  - move: {type: enter, player: 0, card: N5, file: 2}
    expect: ["phase == 'defend'", "attack.from == None and attack.to == 0", "'wN' in players[0].reserve"]
