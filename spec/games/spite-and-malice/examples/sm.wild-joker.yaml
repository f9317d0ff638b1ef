format: 1
game: spite-and-malice
clause: sm.wild
about: A joker stands for the three, and stays a joker.
options: {jokers: 4, wild_not: []}
state:
  players:
    - {stock: [9C], hand: [JOKER, 9D]}
    - {stock: [4S]}
  centre: [[AS, 2C], [], [], []]
rest: {cards: draw}
moves:
  - move: {type: play_hand, player: 0, card: JOKER, to: 0}
    expect: ["top(centre[0]) == 'JOKER'", "len(centre[0]) == 3"]
