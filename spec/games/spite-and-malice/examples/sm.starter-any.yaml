format: 1
game: spite-and-malice
clause: sm.starter
about: Whatever the stocks show, either player may start, and draws a hand.
options: {starter: any}
seed: 7
expect: ["len(players[turn].hand) == hand_size"]
