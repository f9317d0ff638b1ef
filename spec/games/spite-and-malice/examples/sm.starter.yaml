format: 1
game: spite-and-malice
clause: sm.starter
about: >-
  A stock that shows an ace starts only if the other shows one too. The reference deals one ace with this
  seed.
options: {starter: higher-card, ace_rank: low}
seed: 3
expect: ["top(players[turn].stock).rank != 'A' or top(players[1 - turn].stock).rank == 'A'"]
