format: 1
game: spite-and-malice
clause: sm.discard
about: The king cannot be discarded, and the nine can.
options: {must_play: false, discard_wild: false, top_rank: Q}
state:
  players:
    - {stock: [9C], hand: [KH, 9D]}
    - {stock: [4S]}
rest: {cards: draw}
moves:
  - move: {type: discard, player: 0, card: KH, to: 0}
    accepted: false
    because: sm.discard
  - move: {type: discard, player: 0, card: 9D, to: 0}
    expect: ["turn == 1"]
