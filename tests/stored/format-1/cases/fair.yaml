# Saved by tablelaw (a708e240bf). Once edited, it is never replaced.
format: 1
game: spite-and-malice
clause: sm.shuffle
id: sm.shuffle/biased-deal
message: in player 1 stock, a card dealt was of rank K 0 times where 32 were expected; a fair shuffle
  shows this in under one run in 10^8
options: {must_play: true, ace_rank: low, short_draw: play-on}
inferred: [must_play, ace_rank, short_draw]
seed: 1
moves: []
check: fair
