format: 1
game: spite-and-malice
failures:
  - id: engine.crash/play_stock
    case: cases/engine.crash.yaml
    message: 'player 1 plays 7♠ from the stock to centre pile 0: apply failed: AssertionError'
  - id: sm.deck/conservation/loses-in-hand
    case: cases/sm.deck.yaml
    message: 'player 0 plays A♦ from the hand to centre pile 1: the game loses A♦'
    loose: {zones: [hand], rate: 0.001775}
  - id: sm.discard/to/ignored
    case: cases/sm.discard.yaml
    message: 'player 1 discards K♥ on pile 2: the engine takes another place than `to` names'
    loose: {zones: [discards], rate: 0.233578}
