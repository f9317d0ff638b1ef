format: 1
game: spite-and-malice
clause: sm.discard-opens
about: Under the house rule an ace on a discard pile starts a centre pile.
options: {discard_opens: true}
state:
  players:
    - {stock: [9C], hand: [9D], discards: [[AH], [], [], []]}
    - {stock: [4S]}
rest: {cards: draw}
moves:
  - move: {type: play_discard, player: 0, card: AH, pile: 0, to: 0}
    expect: ["centre[0] == ['AH']", "started(players[0].discards) == 0"]
