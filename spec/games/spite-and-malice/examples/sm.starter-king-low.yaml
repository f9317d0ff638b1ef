format: 1
game: spite-and-malice
clause: sm.starter
about: A stock that shows a king starts only if the other shows one too. The reference deals one king with this seed.
options: {starter: higher-card, king_rank: low}
seed: 2
expect: ["top(players[turn].stock).rank != 'K' or top(players[1 - turn].stock).rank == 'K'"]
