format: 1
game: match-of-the-century
clause: mc.shuffle
about: Fairness takes many deals to show. One deal shows only that the two hands are not alike.
seed: 7
expect: ["sorted(players[0].hand) != sorted(players[1].hand)"]
