format: 1
game: spite-and-malice
failures:
  - id: sm.discard-top/play_discard/refused
    case: cases/sm.discard-top.yaml
    message: 'player 0 plays K♦ from discard pile 0 to centre pile 1: the engine refused this legal move'
    when: wild(card) and top(centre[to]).rank == 'K'
  - id: sm.hand/play_hand/refused
    case: cases/sm.hand.yaml
    message: 'player 0 plays K♦ from the hand to centre pile 3: the engine refused this legal move'
    when: wild(card) and top(centre[to]).rank == 'K'
  - id: sm.open/require-1/accepted
    case: cases/sm.open.yaml
    message: 'player 0 plays 2♥ from the hand to centre pile 0: the engine accepted this illegal move'
    when: card.rank == '2'
  - id: sm.stock/play_stock/refused
    case: cases/sm.stock.yaml
    message: 'player 0 plays K♠ from the stock to centre pile 1: the engine refused this legal move'
    when: wild(card) and top(centre[to]).rank == 'K'
  - id: sm.win/state
    case: cases/sm.win.yaml
    message: 'player 0 plays A♥ from the stock to centre pile 0: the engine ends the game, where the rules
      play on'
    loose: {zones: [result], rate: 0.013706}
