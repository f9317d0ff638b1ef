format: 1
game: spite-and-malice
clause: sm.centre-limit
about: With three centre piles an ace cannot start a fourth.
options: {centre_piles: 3}
state:
  players:
    - {stock: [9C], hand: [AS, 9D]}
    - {stock: [4S]}
  centre: [[AS], [AH], [AD]]
rest: {cards: draw}
moves:
  - move: {type: play_hand, player: 0, card: AS, to: 3}
    accepted: false
    because: sm.centre-limit
