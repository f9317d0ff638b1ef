format: 1
game: spite-and-malice
clause: sm.centre-limit
about: An ace cannot start a fifth pile.
options: {centre_piles: 4}
state:
  players:
    - {stock: [9C], hand: [AS, 9D]}
    - {stock: [4S]}
  centre: [[AS], [AH], [AD], [AC]]
rest: {cards: draw}
moves:
  - move: {type: play_hand, player: 0, card: AS, to: 4}
    accepted: false
    because: sm.centre-limit
