# Saved by tablelaw (7ce80a9e86). Once edited, it is never replaced.
format: 1
game: spite-and-malice
clause: engine.crash
id: engine.crash/new
message: 'new failed: IndexError: pop from empty list'
options: {ace_rank: low}
inferred: [ace_rank]
before:
  - {seed: 2116621414, moves: []}
seed: 2116621413
moves: []
