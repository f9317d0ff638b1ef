format: 1
game: spite-and-malice
failures:
  - id: engine.refusal/hand
    case: cases/seed.yaml
    message: 'player 0 plays 8♥ from the hand to centre pile 1: the engine refused, and changed player
      0 hand'
    note: Why it is not mended yet.
