format: 1
game: ..
clause: lp.shuffle
about: Fairness takes many deals to show. One deal shows only that no card is dealt twice.
seed: 2
expect: ['players[0].hole != players[1].hole']
