format: 1
game: spite-and-malice
clause: sm.starter
about: A king is not outranked by any card from two to queen. The reference deals one king with this seed.
options: {starter: higher-card, king_rank: high}
seed: 2
expect: ["top(players[1 - turn].stock).rank != 'K' or top(players[turn].stock).rank in ['K', 'A']"]
