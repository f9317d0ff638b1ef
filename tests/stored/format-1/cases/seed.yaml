# Saved by tablelaw (d9c6e0858a). Once edited, it is never replaced.
format: 1
game: spite-and-malice
clause: engine.refusal
id: engine.refusal/hand
message: 'player 0 plays 8♥ from the hand to centre pile 1: the engine refused, and changed player 0 hand'
options: {ace_rank: low}
inferred: [ace_rank]
seed: 2116621413
deal: c43496ac09
moves:
  - move: {type: play_hand, player: 0, card: 8H, to: 1}
    accepted: false
    because: sm.open
answer: {accepted: false, changed: {players.0.hand: [AC, 7S, KC, 6H]}}
