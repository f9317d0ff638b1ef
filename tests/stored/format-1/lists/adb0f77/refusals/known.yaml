format: 1
game: spite-and-malice
failures:
  - id: sm.discard-top/play_discard/refused
    case: cases/sm.discard-top.yaml
    message: 'player 1 plays K♦ from discard pile 1 to centre pile 1: the engine refused this legal move'
  - id: sm.exhaustion/blocked_winner/house-rule
    case: cases/sm.win.yaml
    message: 'player 1 plays 3♦ from discard pile 3 to centre pile 0: the engine ends the game, where
      the rules play on; blocked_winner=smaller-stock would explain it'
  - id: sm.exhaustion/short_draw/changed-reading
    case: cases/sm.exhaustion.yaml
    message: 'the engine plays by short_draw=block here, which an earlier step rules out: there it played
      by short_draw=play-on. Either step may also be a plain fault that happens to fit a reading'
  - id: sm.hand/play_hand/refused
    case: cases/sm.hand.yaml
    message: 'player 1 plays K♦ from the hand to centre pile 0: the engine refused this legal move'
  - id: sm.open/require-1/play_hand/accepted
    case: cases/sm.open.yaml
    message: 'player 0 plays 2♥ from the hand to centre pile 0: the engine accepted this illegal move'
  - id: sm.open/require-2/play_stock/accepted
    case: cases/sm.open-require-2-play_stock-accepted.yaml
    message: 'player 0 plays 2♣ from the stock to centre pile 0: the engine accepted this illegal move'
  - id: sm.open/require-3/play_discard/accepted
    case: cases/sm.open-require-3-play_discard-accepted.yaml
    message: 'player 0 plays 2♠ from discard pile 0 to centre pile 3: the engine accepted this illegal
      move'
  - id: sm.stock/play_stock/refused
    case: cases/sm.stock.yaml
    message: 'player 0 plays K♥ from the stock to centre pile 0: the engine refused this legal move'
  - id: sm.win/effect-1/play_discard/undue
    case: cases/sm.win-effect-1-play_discard-undue.yaml
    message: 'player 1 plays 2♥ from discard pile 1 to centre pile 2: the engine ends the game, where
      the rules play on'
  - id: sm.win/effect-1/play_hand/undue
    case: cases/sm.win-effect-1-play_hand-undue.yaml
    message: 'player 1 plays Q♥ from the hand to centre pile 1: the engine ends the game, where the rules
      play on'
  - id: sm.win/effect-1/play_stock/undue
    case: cases/sm.win-effect-1-play_stock-undue.yaml
    message: 'player 0 plays K♥ from the stock to centre pile 1: the engine ends the game, where the rules
      play on'
