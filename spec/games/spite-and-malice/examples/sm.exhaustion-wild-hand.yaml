format: 1
game: spite-and-malice
clause: sm.exhaustion
about: A hand whose only card can be neither played nor discarded passes.
options: {discard_wild: false, wild_not: [A], top_rank: Q}
state:
  players:
    - {stock: [9C], hand: [KH]}
    - {stock: [4S]}
rest: {cards: draw}
moves:
  - move: {type: discard, player: 0, card: KH, to: 0}
    accepted: false
    because: sm.discard
  - move: {type: pass, player: 0}
    expect: ["turn == 1", "not over"]
