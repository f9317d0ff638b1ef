format: 1
game: spite-and-malice
clause: sm.win
about: Under the house rule the blocked game goes to player 0, who has one stock card left.
options: {blocked_winner: smaller-stock, short_draw: play-on}
state:
  players:
    - {stock: [9C]}
    - {stock: [6H, 4S]}
  draw: []
rest: {cards: players.1.discards}
moves:
  - move: {type: pass, player: 0}
  - move: {type: pass, player: 1}
    expect: ["over", "winner == 0"]
