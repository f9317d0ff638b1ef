format: 1
game: spite-and-malice
clause: sm.starter
about: A stock that shows an ace waits only for a king or another ace. The reference deals one ace with this seed.
options: {starter: higher-card, ace_rank: below-king}
seed: 3
expect: ["top(players[1 - turn].stock).rank != 'A' or top(players[turn].stock).rank in ['A', 'K']"]
