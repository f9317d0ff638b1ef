# Saved by tablelaw (d2a516b385). Once edited, it is never replaced.
format: 1
game: spite-and-malice
clause: engine.seed
id: engine.seed/deal
message: 'seed 2116621413, played twice, gave two games: they differ in player 0 stock, player 1 stock,
  player 1 hand, draw in the deal'
options: {must_play: true, ace_rank: low}
inferred: [must_play, ace_rank]
seed: 2116621413
moves: []
check: seed
