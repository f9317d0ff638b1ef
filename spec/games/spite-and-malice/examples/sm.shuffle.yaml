format: 1
game: spite-and-malice
clause: sm.shuffle
about: Fairness takes many deals to show. One deal shows only that the two stocks are not alike.
seed: 7
expect: ["sorted(players[0].stock) != sorted(players[1].stock)"]
