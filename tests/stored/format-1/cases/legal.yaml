# Saved by tablelaw (71a7b344c6). Once edited, it is never replaced.
format: 1
game: spite-and-malice
clause: engine.legal
id: engine.legal/play_hand/missing
message: 'player 1 plays 2♣ from the hand to centre pile 3: `legal` leaves out this move, but `apply`
  accepts it'
options: {must_play: true, ace_rank: low, short_draw: play-on}
inferred: [must_play, ace_rank, short_draw]
seed: 2116621413
deal: c43496ac09
moves:
  - {move: {type: play_hand, player: 0, card: KC, to: 2}, accepted: true}
  - move: {type: play_stock, player: 0, card: JS, to: 2}
    accepted: false
    because: sm.build
  - {move: {type: pass, player: 1}, accepted: false, because: sm.turn}
  - move: {type: discard, player: 0, card: 7S, to: 2}
    accepted: false
    because: sm.must-play
  - move: {type: discard, player: 0, card: 6H, to: 3}
    accepted: false
    because: sm.must-play
  - {move: {type: play_hand, player: 0, card: AC, to: 3}, accepted: true}
  - move: {type: play_stock, player: 0, card: 2C, to: 2}
    accepted: false
    because: sm.stock
  - move: {type: play_hand, player: 0, card: 7S, to: 0}
    accepted: false
    because: sm.open
  - {move: {type: pass, player: 0}, accepted: false, because: sm.exhaustion}
  - move: {type: play_hand, player: 0, card: AD, to: 0}
    accepted: false
    because: sm.hand
  - {move: {type: discard, player: 0, card: 8H, to: 2}, accepted: true}
  - move: {type: play_hand, player: 1, card: JC, to: 3}
    accepted: false
    because: sm.build
  - {move: {type: pass, player: 1}, accepted: false, because: sm.exhaustion}
  - move: {type: play_hand, player: 1, card: 8C, to: 0}
    accepted: false
    because: sm.open
  - move: {type: discard, player: 0, card: 7S, to: 0}
    accepted: false
    because: sm.turn
check: legal
