format: 1
game: spite-and-malice
clause: sm.deal
about: A shorter game deals stocks of ten.
options: {stock_size: 10}
seed: 7
expect: ["len(players[0].stock) == 10", "len(players[1].stock) == 10"]
