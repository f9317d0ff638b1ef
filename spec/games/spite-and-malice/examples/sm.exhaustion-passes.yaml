format: 1
game: spite-and-malice
clause: sm.exhaustion
about: Neither player has a hand or anything to draw. Two passes end the game, and nobody wins.
options: {short_draw: play-on, blocked_winner: nobody}
state:
  players:
    - {stock: [9C]}
    - {stock: [4S]}
  draw: []
rest: {cards: players.1.discards}
moves:
  - move: {type: pass, player: 0}
    expect: ["not over", "turn == 1", "passes == 1"]
  - move: {type: pass, player: 1}
    expect: ["over", "winner == None"]
