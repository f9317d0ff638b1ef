format: 1
game: spite-and-malice
clause: sm.discard-opens
about: An ace on a discard pile cannot start a centre pile.
options: {discard_opens: false}
state:
  players:
    - {stock: [9C], hand: [9D], discards: [[AH], [], [], []]}
    - {stock: [4S]}
rest: {cards: draw}
moves:
  - move: {type: play_discard, player: 0, card: AH, pile: 0, to: 0}
    accepted: false
    because: sm.discard-opens
