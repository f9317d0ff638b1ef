format: 1
game: spite-and-malice
clause: sm.win
about: The last stock card wins also when it completes a pile, and for the second player.
options: {without_rank: none}
state:
  turn: 1
  players:
    - {stock: [4S]}
    - {stock: [QH], hand: [9D]}
  centre: [[AS, 2C, 3C, 4C, 5C, 6C, 7C, 8C, 9C, 10C, JC], [], [], []]
rest: {cards: draw}
moves:
  - move: {type: play_stock, player: 1, card: QH, to: 0}
    expect: ["over", "winner == 1"]
