format: 1
game: spite-and-malice
clause: sm.exhaustion
about: With three players it takes three passes to end the game.
options: {players: 3, short_draw: play-on, blocked_winner: nobody}
state:
  players:
    - {stock: [9C]}
    - {stock: [4S]}
    - {stock: [6H]}
  draw: []
rest: {cards: players.2.discards}
moves:
  - move: {type: pass, player: 0}
  - move: {type: pass, player: 1}
    expect: ["not over", "turn == 2"]
  - move: {type: pass, player: 2}
    expect: ["over", "winner == None"]
