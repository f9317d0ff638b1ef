format: 1
game: spite-and-malice
failures:
  - id: engine.crash/play_stock
    case: cases/engine.crash.yaml
    message: 'player 0 plays 7♥ from the stock to centre pile 0: apply failed: AssertionError'
  - id: sm.discard/effect-1/discard/state
    case: cases/sm.discard.yaml
    message: 'player 0 discards 9♦ on pile 3: the engine leaves a wrong state in: player 0 discards'
