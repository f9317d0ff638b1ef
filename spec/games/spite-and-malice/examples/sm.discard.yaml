format: 1
game: spite-and-malice
clause: sm.discard
about: A hand card goes on the pile that the player chooses, though other places are free.
state:
  players:
    - {stock: [9C], hand: [7H, 9D], discards: [[QC], [], [], []]}
    - {stock: [4S]}
rest: {cards: draw}
moves:
  - move: {type: discard, player: 0, card: 8S, to: 0}
    accepted: false
    because: sm.discard
  - move: {type: discard, player: 0, card: 9D, to: 0}
    expect: ["players[0].discards[0] == ['QC', '9D']", "turn == 1"]
