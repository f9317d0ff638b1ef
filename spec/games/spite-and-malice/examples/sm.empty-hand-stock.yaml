format: 1
game: spite-and-malice
clause: sm.empty-hand
about: The stock's queen completes a pile, so the empty hand has something to draw at last.
options: {hand_size: 5, short_draw: play-on, without_rank: none}
state:
  players:
    - {stock: [9C, QH]}
    - {stock: [4S]}
  centre: [[AS, 2S, 3S, 4S, 5S, 6S, 7S, 8S, 9S, 10S, JS], [], [], []]
  draw: []
rest: {cards: players.1.discards}
moves:
  - move: {type: play_stock, player: 0, card: QH, to: 0}
    expect: ["len(players[0].hand) == 5", "len(draw) == 7", "turn == 0"]
