format: 1
game: spite-and-malice
clause: sm.discard-limit
about: With three discard piles there is no fourth.
options: {discard_piles: 3}
state:
  players:
    - {stock: [9C], hand: [7H, 9D], discards: [[QC], [5D], [6S]]}
    - {stock: [4S]}
rest: {cards: draw}
moves:
  - move: {type: discard, player: 0, card: 9D, to: 3}
    accepted: false
    because: sm.discard-limit
