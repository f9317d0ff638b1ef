# Saved by tablelaw (bd32d246e8). Once edited, it is never replaced.
format: 1
game: spite-and-malice
clause: sm.must-play
id: sm.must-play/must_play/changed-reading
message: 'the engine plays by must_play=true here, which an earlier step rules out: there it played by
  must_play=false'
options: {ace_rank: low, short_draw: play-on, discard_piles: 1}
inferred: [ace_rank, short_draw, discard_piles]
earlier:
  state:
    centre: [[], [], [KC], []]
    players:
      - stock: [9D, KD, QC, 7H, 9S, AD, 2D, 5H, 6C, AC, QC, 6C, AD, JD, KD, QH, 5D, 3H, 4C, JS]
        hand: [6H, 7S, 8H, AC]
        discards: [[], [], [], []]
      - stock: [7C, 8D, 3C, AH, QS, 5S, 4H, 3S, 3S, 6D, 4S, 8H, 8S, 9S, JC, 3D, 8S, JH, 2S, 10S]
        discards: [[], [], [], []]
    turn: 0
  rest: {cards: draw}
  moves:
    - move: {type: discard, player: 0, card: AC, to: 0}
      accepted: false
      because: sm.must-play
  answer:
    accepted: true
    changed:
      players.0.hand: [7S, 6H, 8H]
      players.1.hand: [2C, 4D, JC, 8C, 8C]
      players.0.discards: [[AC], [], [], []]
      draw: {lost: [2C, 4D, 8C, 8C, JC]}
      turn: 1
before:
  - seed: 2116621413
    moves:
      - {move: {type: play_hand, player: 0, card: KC, to: 2}, accepted: true}
      - move: {type: play_stock, player: 0, card: 2H, to: 2}
        accepted: false
        because: sm.stock
      - move: {type: play_stock, player: 0, card: JS, to: 2}
        accepted: false
        because: sm.build
      - move: {type: play_hand, player: 0, card: 8H, to: 1}
        accepted: false
        because: sm.open
      - {move: {type: pass, player: 0}, accepted: false, because: sm.exhaustion}
      - move: {type: discard, player: 0, card: AC, to: 0}
        accepted: false
        because: sm.must-play
seed: 77073734
deal: d533d16cc2
moves:
  - {move: {type: play_hand, player: 0, card: AC, to: 2}, accepted: true}
  - {move: {type: play_hand, player: 0, card: 2C, to: 2}, accepted: true}
  - {move: {type: pass, player: 1}, accepted: false, because: sm.turn}
  - move: {type: play_hand, player: 0, card: 3H, to: 0}
    accepted: false
    because: sm.open
  - {move: {type: play_hand, player: 0, card: 3H, to: 2}, accepted: true}
  - {move: {type: discard, player: 0, card: 5C, to: 2}, accepted: true}
  - {move: {type: play_hand, player: 1, card: AC, to: 1}, accepted: true}
  - {move: {type: discard, player: 1, card: 10C, to: 1}, accepted: true}
  - {move: {type: play_hand, player: 0, card: AS, to: 3}, accepted: true}
  - {move: {type: play_hand, player: 0, card: KC, to: 1}, accepted: true}
  - {move: {type: discard, player: 0, card: JD, to: 2}, accepted: true}
  - move: {type: play_stock, player: 1, card: KS, to: 3}
    accepted: false
    because: sm.stock
  - {move: {type: play_hand, player: 1, card: 4H, to: 2}, accepted: true}
  - {move: {type: play_hand, player: 1, card: 3D, to: 1}, accepted: true}
  - move: {type: discard, player: 1, card: 8H, to: 2}
    accepted: false
    because: sm.discard-limit
  - {move: {type: play_hand, player: 0, card: 5S, to: 2}, accepted: true}
  - {move: {type: play_hand, player: 0, card: 4S, to: 1}, accepted: true}
  - {move: {type: play_hand, player: 0, card: 5H, to: 1}, accepted: true}
  - {move: {type: play_hand, player: 0, card: KC, to: 1}, accepted: true}
  - {move: {type: discard, player: 0, card: QH, to: 2}, accepted: true}
  - {move: {type: play_hand, player: 1, card: AD, to: 0}, accepted: true}
  - {move: {type: play_hand, player: 1, card: 7H, to: 1}, accepted: true}
  - {move: {type: play_discard, player: 1, pile: 2, card: 8H, to: 1}, accepted: true}
  - move: {type: discard, player: 1, card: 3D, to: 3}
    accepted: false
    because: sm.discard-limit
  - {move: {type: play_hand, player: 0, card: 9H, to: 1}, accepted: true}
  - {move: {type: play_hand, player: 0, card: 6S, to: 2}, accepted: true}
  - {move: {type: play_hand, player: 0, card: 7H, to: 2}, accepted: true}
  - move: {type: discard, player: 0, card: 6H, to: 0}
    accepted: false
    because: sm.must-play
  - move: {type: discard, player: 0, card: 6H, to: 2}
    accepted: false
    because: sm.must-play
answer: {accepted: false}
