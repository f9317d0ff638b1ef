# Saved by tablelaw (46c1059781). Once edited, it is never replaced.
format: 1
game: spite-and-malice
clause: sm.exhaustion
id: sm.exhaustion/short_draw/changed-reading
message: 'the engine plays by short_draw=block here, which an earlier step rules out: there it played
  by short_draw=play-on. Either step may also be a plain fault that happens to fit a reading'
options:
  must_play: false
  ace_rank: low
  blocked_winner: smaller-stock
  stock_opens: true
  discard_opens: true
  stock_size: 8
inferred: [ace_rank, blocked_winner]
earlier:
  state:
    centre: [[AD, KD, 3D, KS], [AC], [AH, 2D, KC], [2S, 2C, 3H]]
    players:
      - stock: [KD, 4D, 10C, 6D, 3C, KS, 10H]
        hand: [3S, 8S, 6C, QH, KH]
        discards:
          - [QS, 4C, 7S, 4H, QC, 10C, 10D]
          - [5S, 2S, JS, JS, 3S, JD, 10S, 8S, KC, 5D]
          - [7D, JD, 9C, 10D, QS]
          - [4C, 7C, 5C, 7H, 9H, QC, 9S, AH, 7D, 2H]
      - stock: [KH, JH, AD, 2D, 5C, 7H, 9S]
        hand: [6S, 2H, AS, QD]
        discards:
          - [4S, 6H, 5D, 9D, 3H, 6D, 8C, 8H]
          - [QH, 7S, 8H, 4D, 9H, 7C, JC, 6S, 5H, 8D, 3C, 8D, 10S, 8C, 5S, 9C, QD, 9D, 4S]
          - [6C, 3D, 4H, JC, 2C]
          - [10H, AS, 5H, 6H, JH, AC]
    turn: 0
  rest: {cards: draw}
  moves:
    - {move: {type: discard, player: 0, card: QH, to: 1}, accepted: true}
  answer:
    accepted: true
    changed:
      players.0.hand: [3S, 8S, 6C, KH]
      players.0.discards:
        - [QS, 4C, 7S, 4H, QC, 10C, 10D]
        - [5S, 2S, JS, JS, 3S, JD, 10S, 8S, KC, 5D, QH]
        - [7D, JD, 9C, 10D, QS]
        - [4C, 7C, 5C, 7H, 9H, QC, 9S, AH, 7D, 2H]
      turn: 1
before:
  - seed: 240830107
    moves:
      - {move: {type: pass, player: 1}, accepted: false, because: sm.turn}
      - move: {type: play_stock, player: 0, card: 3D, to: 0}
        accepted: false
        because: sm.open
      - {move: {type: pass, player: 1}, accepted: false, because: sm.turn}
      - {move: {type: pass, player: 1}, accepted: false, because: sm.turn}
      - {move: {type: discard, player: 0, card: 4C, to: 3}, accepted: true}
      - move: {type: discard, player: 0, card: 7C, to: 0}
        accepted: false
        because: sm.turn
      - move: {type: discard, player: 1, card: 7H, to: 1}
        accepted: false
        because: sm.discard
      - move: {type: discard, player: 1, card: AS, to: 1}
        accepted: false
        because: sm.discard
      - move: {type: play_hand, player: 1, card: KS, to: 3}
        accepted: false
        because: sm.hand
      - {move: {type: play_stock, player: 1, card: AH, to: 2}, accepted: true}
      - move: {type: play_hand, player: 1, card: 6C, to: 2}
        accepted: false
        because: sm.build
      - move: {type: play_hand, player: 1, card: AC, to: 1}
        accepted: false
        because: sm.hand
      - move: {type: play_hand, player: 1, card: QH, to: 2}
        accepted: false
        because: sm.build
      - move: {type: play_stock, player: 1, card: 9S, to: 0}
        accepted: false
        because: sm.open
      - {move: {type: discard, player: 1, card: QH, to: 1}, accepted: true}
      - move: {type: play_stock, player: 0, card: 3D, to: 0}
        accepted: false
        because: sm.open
      - move: {type: play_discard, player: 0, pile: 3, card: 4C, to: 3}
        accepted: false
        because: sm.open
      - move: {type: play_stock, player: 0, card: 3D, to: 1}
        accepted: false
        because: sm.open
      - move: {type: play_discard, player: 0, pile: 3, card: 4C, to: 0}
        accepted: false
        because: sm.open
      - {move: {type: discard, player: 0, card: QS, to: 0}, accepted: true}
      - move: {type: play_discard, player: 1, pile: 1, card: QH, to: 3}
        accepted: false
        because: sm.open
      - move: {type: play_hand, player: 0, card: 2S, to: 2}
        accepted: false
        because: sm.turn
      - move: {type: play_discard, player: 1, pile: 1, card: QH, to: 3}
        accepted: false
        because: sm.open
      - move: {type: play_stock, player: 1, card: 9S, to: 0}
        accepted: false
        because: sm.open
      - {move: {type: discard, player: 1, card: 7S, to: 1}, accepted: true}
      - move: {type: play_stock, player: 0, card: 3D, to: 0}
        accepted: false
        because: sm.open
      - move: {type: play_discard, player: 0, pile: 0, card: QS, to: 3}
        accepted: false
        because: sm.open
      - move: {type: play_stock, player: 0, card: 3D, to: 3}
        accepted: false
        because: sm.open
      - move: {type: play_discard, player: 0, pile: 0, card: QS, to: 3}
        accepted: false
        because: sm.open
      - {move: {type: discard, player: 0, card: 7C, to: 3}, accepted: true}
      - move: {type: play_hand, player: 0, card: 2S, to: 2}
        accepted: false
        because: sm.turn
      - move: {type: play_hand, player: 1, card: KC, to: 2}
        accepted: false
        because: sm.hand
      - move: {type: play_discard, player: 1, pile: 1, card: 7S, to: 0}
        accepted: false
        because: sm.open
      - move: {type: play_hand, player: 0, card: 2S, to: 2}
        accepted: false
        because: sm.turn
      - {move: {type: discard, player: 1, card: 6C, to: 2}, accepted: true}
      - move: {type: play_discard, player: 0, pile: 3, card: 7C, to: 3}
        accepted: false
        because: sm.open
      - move: {type: discard, player: 0, card: 7C, to: 0}
        accepted: false
        because: sm.discard
      - move: {type: play_hand, player: 0, card: 5C, to: 2}
        accepted: false
        because: sm.build
      - move: {type: play_discard, player: 0, pile: 3, card: 7C, to: 0}
        accepted: false
        because: sm.open
      - {move: {type: discard, player: 0, card: 5C, to: 3}, accepted: true}
      - move: {type: play_discard, player: 1, pile: 2, card: 6C, to: 3}
        accepted: false
        because: sm.open
      - move: {type: play_hand, player: 0, card: 2S, to: 2}
        accepted: false
        because: sm.turn
      - move: {type: play_discard, player: 1, pile: 2, card: 6C, to: 0}
        accepted: false
        because: sm.open
      - move: {type: play_hand, player: 0, card: 2S, to: 2}
        accepted: false
        because: sm.turn
      - {move: {type: discard, player: 1, card: 10H, to: 3}, accepted: true}
      - move: {type: play_discard, player: 0, pile: 3, card: 5C, to: 1}
        accepted: false
        because: sm.open
      - move: {type: play_stock, player: 0, card: 2S, to: 2}
        accepted: false
        because: sm.stock
      - move: {type: play_discard, player: 0, pile: 3, card: 5C, to: 0}
        accepted: false
        because: sm.open
      - move: {type: play_stock, player: 0, card: 3D, to: 1}
        accepted: false
        because: sm.open
      - {move: {type: discard, player: 0, card: 2S, to: 0}, accepted: true}
      - move: {type: play_discard, player: 1, pile: 3, card: 10H, to: 3}
        accepted: false
        because: sm.open
      - move: {type: play_hand, player: 0, card: AD, to: 3}
        accepted: false
        because: sm.turn
      - move: {type: play_hand, player: 0, card: 2S, to: 2}
        accepted: false
        because: sm.turn
      - move: {type: play_discard, player: 1, pile: 3, card: 10H, to: 2}
        accepted: false
        because: sm.build
      - {move: {type: discard, player: 1, card: 8H, to: 1}, accepted: true}
      - move: {type: play_stock, player: 0, card: 3D, to: 0}
        accepted: false
        because: sm.open
      - move: {type: play_stock, player: 0, card: 3D, to: 1}
        accepted: false
        because: sm.open
      - move: {type: play_discard, player: 0, pile: 0, card: 2S, to: 3}
        accepted: false
        because: sm.open
      - move: {type: play_stock, player: 0, card: 3D, to: 1}
        accepted: false
        because: sm.open
      - {move: {type: discard, player: 0, card: 7H, to: 3}, accepted: true}
      - move: {type: play_stock, player: 1, card: 9S, to: 0}
        accepted: false
        because: sm.open
      - move: {type: play_hand, player: 0, card: AD, to: 1}
        accepted: false
        because: sm.turn
      - move: {type: play_hand, player: 0, card: 2S, to: 3}
        accepted: false
        because: sm.turn
      - move: {type: play_stock, player: 1, card: 9S, to: 0}
        accepted: false
        because: sm.open
      - {move: {type: discard, player: 1, card: 3D, to: 2}, accepted: true}
      - move: {type: play_stock, player: 0, card: 3D, to: 0}
        accepted: false
        because: sm.open
      - move: {type: play_discard, player: 0, pile: 3, card: 7H, to: 2}
        accepted: false
        because: sm.build
      - move: {type: play_stock, player: 0, card: 3D, to: 1}
        accepted: false
        because: sm.open
      - {move: {type: pass, player: 0}, accepted: false, because: sm.exhaustion}
      - {move: {type: discard, player: 0, card: 2D, to: 3}, accepted: true}
      - move: {type: play_hand, player: 0, card: AD, to: 1}
        accepted: false
        because: sm.turn
      - move: {type: play_hand, player: 0, card: AD, to: 1}
        accepted: false
        because: sm.turn
      - move: {type: play_discard, player: 1, pile: 2, card: 3D, to: 3}
        accepted: false
        because: sm.build
      - move: {type: play_discard, player: 0, pile: 3, card: 2D, to: 2}
        accepted: false
        because: sm.turn
      - {move: {type: discard, player: 1, card: 4S, to: 0}, accepted: true}
      - move: {type: play_stock, player: 0, card: 3D, to: 0}
        accepted: false
        because: sm.open
      - move: {type: play_stock, player: 0, card: 3D, to: 1}
        accepted: false
        because: sm.open
      - {move: {type: play_discard, player: 0, pile: 3, card: 2D, to: 2}, accepted: true}
      - {move: {type: pass, player: 0}, accepted: false, because: sm.exhaustion}
      - move: {type: play_discard, player: 1, pile: 2, card: 3D, to: 2}
        accepted: false
        because: sm.turn
      - move: {type: play_discard, player: 1, pile: 2, card: 3D, to: 2}
        accepted: false
        because: sm.turn
      - move: {type: play_discard, player: 1, pile: 2, card: 3D, to: 2}
        accepted: false
        because: sm.turn
      - {move: {type: discard, player: 0, card: AD, to: 3}, accepted: true}
      - move: {type: play_discard, player: 0, pile: 3, card: AD, to: 0}
        accepted: false
        because: sm.turn
      - move: {type: play_discard, player: 0, pile: 3, card: AD, to: 0}
        accepted: false
        because: sm.turn
      - move: {type: play_stock, player: 0, card: 3D, to: 2}
        accepted: false
        because: sm.turn
      - move: {type: play_stock, player: 0, card: 3D, to: 2}
        accepted: false
        because: sm.turn
      - {move: {type: discard, player: 1, card: 4D, to: 1}, accepted: true}
      - move: {type: play_stock, player: 0, card: 3D, to: 0}
        accepted: false
        because: sm.open
      - move: {type: play_discard, player: 1, pile: 2, card: 3D, to: 2}
        accepted: false
        because: sm.turn
      - move: {type: play_hand, player: 0, card: 3S, to: 2}
        accepted: false
        because: sm.hand
      - move: {type: play_discard, player: 1, pile: 2, card: 3D, to: 2}
        accepted: false
        because: sm.turn
      - {move: {type: play_discard, player: 0, pile: 3, card: AD, to: 0}, accepted: true}
      - move: {type: play_discard, player: 1, pile: 2, card: 3D, to: 2}
        accepted: false
        because: sm.turn
      - move: {type: play_discard, player: 1, pile: 2, card: 3D, to: 2}
        accepted: false
        because: sm.turn
      - move: {type: play_discard, player: 1, pile: 2, card: 3D, to: 2}
        accepted: false
        because: sm.turn
      - move: {type: discard, player: 1, card: JC, to: 2}
        accepted: false
        because: sm.turn
      - {move: {type: discard, player: 0, card: 9H, to: 3}, accepted: true}
      - move: {type: play_stock, player: 0, card: 3D, to: 2}
        accepted: false
        because: sm.turn
      - move: {type: play_hand, player: 1, card: KS, to: 2}
        accepted: false
        because: sm.hand
      - move: {type: play_stock, player: 0, card: 3D, to: 2}
        accepted: false
        because: sm.turn
      - move: {type: play_stock, player: 0, card: 3D, to: 2}
        accepted: false
        because: sm.turn
      - {move: {type: discard, player: 1, card: 9H, to: 1}, accepted: true}
      - move: {type: play_hand, player: 1, card: AS, to: 1}
        accepted: false
        because: sm.turn
      - {move: {type: pass, player: 0}, accepted: false, because: sm.exhaustion}
      - move: {type: play_hand, player: 0, card: 5S, to: 2}
        accepted: false
        because: sm.build
      - move: {type: play_hand, player: 1, card: AS, to: 1}
        accepted: false
        because: sm.turn
      - {move: {type: discard, player: 0, card: 5S, to: 1}, accepted: true}
      - move: {type: play_stock, player: 0, card: 3D, to: 2}
        accepted: false
        because: sm.turn
      - move: {type: play_stock, player: 0, card: 3D, to: 2}
        accepted: false
        because: sm.turn
      - move: {type: play_hand, player: 0, card: 2S, to: 3}
        accepted: false
        because: sm.turn
      - move: {type: play_hand, player: 0, card: 2S, to: 3}
        accepted: false
        because: sm.turn
      - {move: {type: discard, player: 1, card: 4H, to: 2}, accepted: true}
      - {move: {type: discard, player: 0, card: 2S, to: 1}, accepted: true}
      - move: {type: play_discard, player: 0, pile: 1, card: 2S, to: 0}
        accepted: false
        because: sm.turn
      - move: {type: play_discard, player: 0, pile: 1, card: 2S, to: 3}
        accepted: false
        because: sm.turn
      - move: {type: discard, player: 1, card: 6H, to: 4}
        accepted: false
        because: sm.discard-limit
      - move: {type: play_stock, player: 0, card: 3D, to: 2}
        accepted: false
        because: sm.turn
      - {move: {type: discard, player: 1, card: 6H, to: 0}, accepted: true}
      - {move: {type: discard, player: 0, card: JS, to: 1}, accepted: true}
      - move: {type: play_stock, player: 0, card: 3D, to: 2}
        accepted: false
        because: sm.turn
      - move: {type: play_stock, player: 0, card: 3D, to: 2}
        accepted: false
        because: sm.turn
      - move: {type: discard, player: 1, card: JC, to: 4}
        accepted: false
        because: sm.discard-limit
      - move: {type: play_stock, player: 0, card: 3D, to: 2}
        accepted: false
        because: sm.turn
      - {move: {type: discard, player: 1, card: JC, to: 2}, accepted: true}
      - {move: {type: discard, player: 0, card: JS, to: 1}, accepted: true}
      - move: {type: play_stock, player: 1, card: 3D, to: 2}
        accepted: false
        because: sm.stock
      - {move: {type: discard, player: 1, card: 5D, to: 0}, accepted: true}
      - {move: {type: discard, player: 0, card: 7D, to: 2}, accepted: true}
      - {move: {type: discard, player: 1, card: AS, to: 3}, accepted: true}
      - move: {type: play_stock, player: 0, card: 3D, to: 1}
        accepted: false
        because: sm.open
      - {move: {type: discard, player: 0, card: QC, to: 3}, accepted: true}
      - {move: {type: discard, player: 1, card: 7C, to: 1}, accepted: true}
      - {move: {type: discard, player: 0, card: KD, to: 3}, accepted: true}
      - {move: {type: discard, player: 1, card: JC, to: 1}, accepted: true}
      - {move: {type: play_discard, player: 0, pile: 3, card: KD, to: 0}, accepted: true}
      - {move: {type: discard, player: 0, card: KC, to: 0}, accepted: true}
      - {move: {type: discard, player: 1, card: 6S, to: 1}, accepted: true}
      - {move: {type: discard, player: 0, card: 3S, to: 1}, accepted: true}
      - {move: {type: discard, player: 1, card: 5H, to: 1}, accepted: true}
      - {move: {type: discard, player: 0, card: JD, to: 2}, accepted: true}
      - move: {type: play_discard, player: 1, pile: 2, card: 3D, to: 2}
        accepted: false
        because: sm.discard-top
      - {move: {type: discard, player: 1, card: 8D, to: 1}, accepted: true}
      - move: {type: discard, player: 0, card: 9S, to: 4}
        accepted: false
        because: sm.discard-limit
      - {move: {type: play_discard, player: 0, pile: 0, card: KC, to: 2}, accepted: true}
      - move: {type: play_hand, player: 1, card: 3C, to: 0}
        accepted: false
        because: sm.turn
      - move: {type: discard, player: 0, card: 9S, to: 4}
        accepted: false
        because: sm.discard-limit
      - move: {type: play_stock, player: 0, card: 3D, to: 2}
        accepted: false
        because: sm.build
      - move: {type: play_stock, player: 0, card: KH, to: 1}
        accepted: false
        because: sm.stock
      - {move: {type: discard, player: 0, card: 4C, to: 0}, accepted: true}
      - {move: {type: discard, player: 1, card: KS, to: 1}, accepted: true}
      - {move: {type: play_stock, player: 0, card: 3D, to: 0}, accepted: true}
      - move: {type: play_stock, player: 0, card: 10H, to: 1}
        accepted: false
        because: sm.open
      - {move: {type: discard, player: 0, card: JD, to: 1}, accepted: true}
      - {move: {type: discard, player: 1, card: 5H, to: 3}, accepted: true}
      - {move: {type: discard, player: 0, card: 7S, to: 0}, accepted: true}
      - {move: {type: discard, player: 1, card: 9D, to: 0}, accepted: true}
      - {move: {type: discard, player: 0, card: 9S, to: 3}, accepted: true}
      - {move: {type: play_discard, player: 1, pile: 1, card: KS, to: 0}, accepted: true}
      - {move: {type: discard, player: 1, card: 3H, to: 0}, accepted: true}
      - {move: {type: discard, player: 0, card: 2C, to: 3}, accepted: true}
      - {move: {type: discard, player: 1, card: 6H, to: 3}, accepted: true}
      - {move: {type: discard, player: 0, card: 10S, to: 1}, accepted: true}
      - move: {type: play_hand, player: 1, card: 3C, to: 0}
        accepted: false
        because: sm.build
      - move: {type: play_discard, player: 0, pile: 3, card: 2C, to: 3}
        accepted: false
        because: sm.turn
      - {move: {type: discard, player: 1, card: 3C, to: 1}, accepted: true}
      - {move: {type: play_discard, player: 0, pile: 3, card: 2C, to: 3}, accepted: true}
      - {move: {type: discard, player: 0, card: 8S, to: 1}, accepted: true}
      - move: {type: play_stock, player: 1, card: AC, to: 1}
        accepted: false
        because: sm.stock
      - {move: {type: discard, player: 1, card: 6D, to: 0}, accepted: true}
      - move: {type: play_hand, player: 0, card: KS, to: 2}
        accepted: false
        because: sm.hand
      - move: {type: play_discard, player: 0, pile: 1, card: 8S, to: 3}
        accepted: false
        because: sm.build
      - {move: {type: discard, player: 0, card: 9C, to: 2}, accepted: true}
      - {move: {type: discard, player: 1, card: 8C, to: 0}, accepted: true}
      - move: {type: play_discard, player: 0, pile: 3, card: 4C, to: 2}
        accepted: false
        because: sm.discard-top
      - {move: {type: discard, player: 0, card: 10D, to: 2}, accepted: true}
      - {move: {type: discard, player: 1, card: 8D, to: 1}, accepted: true}
      - {move: {type: discard, player: 0, card: QS, to: 2}, accepted: true}
      - {move: {type: pass, player: 1}, accepted: false, because: sm.exhaustion}
      - move: {type: play_stock, player: 1, card: 9S, to: 1}
        accepted: false
        because: sm.open
      - {move: {type: discard, player: 1, card: 10S, to: 1}, accepted: true}
      - {move: {type: discard, player: 0, card: AC, to: 2}, accepted: true}
      - {move: {type: discard, player: 1, card: 8C, to: 1}, accepted: true}
      - move: {type: play_discard, player: 0, pile: 1, card: 3S, to: 3}
        accepted: false
        because: sm.discard-top
      - {move: {type: discard, player: 0, card: 4H, to: 0}, accepted: true}
      - {move: {type: discard, player: 1, card: 5S, to: 1}, accepted: true}
      - {move: {type: play_discard, player: 0, pile: 2, card: AC, to: 1}, accepted: true}
      - move: {type: discard, player: 1, card: QD, to: 1}
        accepted: false
        because: sm.turn
      - {move: {type: pass, player: 0}, accepted: false, because: sm.exhaustion}
      - move: {type: play_hand, player: 0, card: AH, to: 4}
        accepted: false
        because: sm.centre-limit
      - move: {type: play_hand, player: 0, card: AH, to: 4}
        accepted: false
        because: sm.centre-limit
      - {move: {type: discard, player: 0, card: QC, to: 0}, accepted: true}
      - move: {type: play_hand, player: 1, card: AC, to: 4}
        accepted: false
        because: sm.centre-limit
      - move: {type: play_hand, player: 1, card: AC, to: 4}
        accepted: false
        because: sm.centre-limit
      - move: {type: play_hand, player: 1, card: AC, to: 4}
        accepted: false
        because: sm.centre-limit
      - move: {type: play_hand, player: 1, card: JH, to: 2}
        accepted: false
        because: sm.build
      - {move: {type: discard, player: 1, card: JH, to: 3}, accepted: true}
      - move: {type: play_hand, player: 0, card: AH, to: 4}
        accepted: false
        because: sm.centre-limit
      - move: {type: play_hand, player: 0, card: AH, to: 4}
        accepted: false
        because: sm.centre-limit
      - move: {type: play_discard, player: 1, pile: 1, card: 5S, to: 0}
        accepted: false
        because: sm.turn
      - move: {type: play_hand, player: 0, card: AH, to: 4}
        accepted: false
        because: sm.centre-limit
      - {move: {type: discard, player: 0, card: 10C, to: 0}, accepted: true}
      - move: {type: play_discard, player: 1, pile: 0, card: 8C, to: 1}
        accepted: false
        because: sm.build
      - move: {type: play_discard, player: 1, pile: 2, card: 4H, to: 2}
        accepted: false
        because: sm.discard-top
      - move: {type: play_hand, player: 1, card: AC, to: 4}
        accepted: false
        because: sm.centre-limit
      - move: {type: play_hand, player: 1, card: KH, to: 3}
        accepted: false
        because: sm.hand
      - {move: {type: discard, player: 1, card: AC, to: 3}, accepted: true}
      - move: {type: play_hand, player: 0, card: 10D, to: 3}
        accepted: false
        because: sm.build
      - {move: {type: play_hand, player: 0, card: KC, to: 2}, accepted: true}
      - {move: {type: discard, player: 0, card: KC, to: 1}, accepted: true}
      - move: {type: play_discard, player: 1, pile: 3, card: AC, to: 4}
        accepted: false
        because: sm.centre-limit
      - move: {type: play_discard, player: 1, pile: 3, card: AC, to: 4}
        accepted: false
        because: sm.centre-limit
      - move: {type: play_discard, player: 1, pile: 3, card: AC, to: 4}
        accepted: false
        because: sm.centre-limit
      - move: {type: play_discard, player: 1, pile: 3, card: AC, to: 4}
        accepted: false
        because: sm.centre-limit
      - {move: {type: discard, player: 1, card: 9C, to: 1}, accepted: true}
      - move: {type: play_discard, player: 0, pile: 1, card: KC, to: 4}
        accepted: false
        because: sm.centre-limit
      - move: {type: play_discard, player: 0, pile: 1, card: KC, to: 4}
        accepted: false
        because: sm.centre-limit
      - move: {type: play_discard, player: 0, pile: 1, card: KC, to: 4}
        accepted: false
        because: sm.centre-limit
      - move: {type: play_discard, player: 0, pile: 1, card: KC, to: 4}
        accepted: false
        because: sm.centre-limit
      - {move: {type: discard, player: 0, card: AH, to: 3}, accepted: true}
      - move: {type: play_discard, player: 1, pile: 3, card: AC, to: 4}
        accepted: false
        because: sm.centre-limit
      - move: {type: play_discard, player: 1, pile: 3, card: AC, to: 4}
        accepted: false
        because: sm.centre-limit
      - move: {type: play_discard, player: 1, pile: 3, card: AC, to: 4}
        accepted: false
        because: sm.centre-limit
      - move: {type: play_discard, player: 1, pile: 3, card: AC, to: 4}
        accepted: false
        because: sm.centre-limit
      - {move: {type: discard, player: 1, card: QD, to: 1}, accepted: true}
      - {move: {type: pass, player: 0}, accepted: false, because: sm.exhaustion}
      - move: {type: play_hand, player: 0, card: 5D, to: 2}
        accepted: false
        because: sm.build
      - move: {type: play_discard, player: 0, pile: 3, card: AH, to: 4}
        accepted: false
        because: sm.centre-limit
      - move: {type: play_discard, player: 0, pile: 3, card: AH, to: 4}
        accepted: false
        because: sm.centre-limit
      - {move: {type: play_discard, player: 0, pile: 1, card: KC, to: 2}, accepted: true}
      - move: {type: play_discard, player: 0, pile: 3, card: AH, to: 4}
        accepted: false
        because: sm.centre-limit
      - move: {type: play_discard, player: 0, pile: 1, card: KC, to: 4}
        accepted: false
        because: sm.centre-limit
      - move: {type: play_discard, player: 0, pile: 3, card: AH, to: 4}
        accepted: false
        because: sm.centre-limit
      - move: {type: play_discard, player: 0, pile: 1, card: KC, to: 4}
        accepted: false
        because: sm.centre-limit
      - {move: {type: play_discard, player: 0, pile: 1, card: KC, to: 0}, accepted: true}
      - move: {type: play_discard, player: 0, pile: 3, card: AH, to: 4}
        accepted: false
        because: sm.centre-limit
      - move: {type: play_discard, player: 0, pile: 1, card: KC, to: 4}
        accepted: false
        because: sm.centre-limit
      - move: {type: play_discard, player: 0, pile: 3, card: AH, to: 4}
        accepted: false
        because: sm.centre-limit
      - move: {type: play_discard, player: 0, pile: 1, card: KC, to: 4}
        accepted: false
        because: sm.centre-limit
      - {move: {type: discard, player: 0, card: 7D, to: 3}, accepted: true}
      - move: {type: play_discard, player: 1, pile: 3, card: AC, to: 4}
        accepted: false
        because: sm.centre-limit
      - move: {type: play_hand, player: 1, card: 3D, to: 3}
        accepted: false
        because: sm.hand
      - move: {type: play_discard, player: 1, pile: 3, card: AC, to: 4}
        accepted: false
        because: sm.centre-limit
      - move: {type: play_discard, player: 1, pile: 3, card: AC, to: 4}
        accepted: false
        because: sm.centre-limit
      - {move: {type: play_hand, player: 1, card: 3H, to: 3}, accepted: true}
      - move: {type: play_discard, player: 1, pile: 3, card: AC, to: 4}
        accepted: false
        because: sm.centre-limit
      - move: {type: play_discard, player: 1, pile: 3, card: AC, to: 1}
        accepted: false
        because: sm.build
      - move: {type: play_discard, player: 1, pile: 3, card: AC, to: 4}
        accepted: false
        because: sm.centre-limit
      - move: {type: play_discard, player: 1, pile: 3, card: AC, to: 4}
        accepted: false
        because: sm.centre-limit
      - {move: {type: discard, player: 1, card: 2C, to: 2}, accepted: true}
      - move: {type: play_discard, player: 0, pile: 1, card: KC, to: 4}
        accepted: false
        because: sm.centre-limit
      - move: {type: play_discard, player: 0, pile: 1, card: KC, to: 4}
        accepted: false
        because: sm.centre-limit
      - move: {type: play_discard, player: 0, pile: 1, card: KC, to: 4}
        accepted: false
        because: sm.centre-limit
      - move: {type: play_discard, player: 0, pile: 1, card: KC, to: 4}
        accepted: false
        because: sm.centre-limit
      - {move: {type: discard, player: 0, card: 10D, to: 0}, accepted: true}
      - move: {type: play_discard, player: 1, pile: 3, card: AC, to: 4}
        accepted: false
        because: sm.centre-limit
      - move: {type: play_discard, player: 1, pile: 3, card: AC, to: 4}
        accepted: false
        because: sm.centre-limit
      - move: {type: play_discard, player: 1, pile: 3, card: AC, to: 4}
        accepted: false
        because: sm.centre-limit
      - move: {type: play_discard, player: 1, pile: 3, card: AC, to: 4}
        accepted: false
        because: sm.centre-limit
      - {move: {type: discard, player: 1, card: 8H, to: 0}, accepted: true}
      - move: {type: discard, player: 1, card: 2H, to: 2}
        accepted: false
        because: sm.turn
      - move: {type: play_discard, player: 0, pile: 2, card: KC, to: 3}
        accepted: false
        because: sm.discard-top
      - move: {type: play_discard, player: 0, pile: 3, card: 5C, to: 0}
        accepted: false
        because: sm.discard-top
      - move: {type: play_discard, player: 0, pile: 1, card: KC, to: 4}
        accepted: false
        because: sm.centre-limit
      - {move: {type: discard, player: 0, card: 2H, to: 3}, accepted: true}
      - move: {type: play_discard, player: 1, pile: 3, card: AC, to: 4}
        accepted: false
        because: sm.centre-limit
      - move: {type: play_discard, player: 1, pile: 3, card: AC, to: 4}
        accepted: false
        because: sm.centre-limit
      - move: {type: discard, player: 0, card: 8S, to: 3}
        accepted: false
        because: sm.turn
      - move: {type: play_discard, player: 1, pile: 3, card: AC, to: 4}
        accepted: false
        because: sm.centre-limit
      - {move: {type: discard, player: 1, card: 9D, to: 1}, accepted: true}
      - {move: {type: discard, player: 0, card: 5D, to: 1}, accepted: true}
      - {move: {type: discard, player: 1, card: 4S, to: 1}, accepted: true}
      - {move: {type: discard, player: 0, card: QH, to: 1}, accepted: true}
seed: 373179483
state:
  centre:
    - [AD, KH]
    - [KD, 2H, KC, 4D, 5S, 6C, 7C, 8H, 9H, 10S]
    - [AD, KD, KH]
    - []
  players:
    - stock: [7H, 9H, AS, JD, 3H, 8C, 8S, 7S]
      hand: [7D, JC, JH, 2C]
      discards:
        - [9S, 5C, JC, JS, 2S, 2C, 9S, 5H, QH]
        - [5H, QC, 5C, 10D, 10S, QH, 10C]
        - [4D, 4C, 8H, 3C, 3H, 2S, 8D, 10D]
        - [AH, AS, 3S, QD, 10H]
    - stock: [7H]
      discards:
        - [QS, 5D, KS, 2H, KC, 9C, 6D, AC, 8D, 8S, 5S, 5D, 7C, AC, JH, KS, AH, 3C, 6H, JS, QS, QD]
        - [QC, 2D, JD, 6C, 8C, 9D, 4S, 9C]
        - [10H, 4S, 2D, 3S, 4C, 3D, 4H, 6S]
        - [6H, 7D, 10C, 7S, 4H, 6S, 6D, 9D, 3D]
  turn: 1
rest: {cards: draw}
moves:
  - {move: {type: play_discard, player: 1, pile: 3, card: 3D, to: 0}, accepted: true}
answer:
  accepted: true
  changed:
    centre:
      - [AD, KH, 3D]
      - [KD, 2H, KC, 4D, 5S, 6C, 7C, 8H, 9H, 10S]
      - [AD, KD, KH]
      - []
    players.1.discards:
      - [QS, 5D, KS, 2H, KC, 9C, 6D, AC, 8D, 8S, 5S, 5D, 7C, AC, JH, KS, AH, 3C, 6H, JS, QS, QD]
      - [QC, 2D, JD, 6C, 8C, 9D, 4S, 9C]
      - [10H, 4S, 2D, 3S, 4C, 3D, 4H, 6S]
      - [6H, 7D, 10C, 7S, 4H, 6S, 6D, 9D]
    result: {winner: 1}
