format: 1
game: spite-and-malice
clause: sm.deal
about: Two stocks of 20 leave 64 cards to draw hands from.
options: {stock_size: 20, copies: 8, wilds: 8, without_rank: none}
seed: 7
expect:
  - "len(players[0].stock) == 20"
  - "len(players[1].stock) == 20"
  - "len(draw) + len(players[0].hand) + len(players[1].hand) == 64"
  - "started(centre) == 0"
  - "started(players[0].discards) == 0"
  - "started(players[1].discards) == 0"
