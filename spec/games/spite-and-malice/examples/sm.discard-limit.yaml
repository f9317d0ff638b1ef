format: 1
game: spite-and-malice
clause: sm.discard-limit
about: There is no fifth discard pile, but any card goes on one of the four.
options: {discard_piles: 4}
state:
  players:
    - {stock: [9C], hand: [7H, 9D], discards: [[QC], [5D], [6S], [8H]]}
    - {stock: [4S]}
rest: {cards: draw}
moves:
  - move: {type: discard, player: 0, card: 9D, to: 4}
    accepted: false
    because: sm.discard-limit
  - move: {type: discard, player: 0, card: 9D, to: 1}
    expect: ["players[0].discards[1] == ['5D', '9D']"]
