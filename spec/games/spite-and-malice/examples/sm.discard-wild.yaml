format: 1
game: spite-and-malice
clause: sm.discard
about: A king is discarded like any other card.
options: {must_play: false, discard_wild: true}
state:
  players:
    - {stock: [9C], hand: [KH, 9D]}
    - {stock: [4S]}
rest: {cards: draw}
moves:
  - move: {type: discard, player: 0, card: KH, to: 0}
    expect: ["top(players[0].discards[0]) == 'KH'"]
