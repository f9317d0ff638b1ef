format: 1

options:
  free_fold:
    kind: open
    clause: lp.fold
    question: May a player fold when calling costs nothing?
    values:
      true: A player may always fold.
      false: Only a player who faces a raise may fold.
  opener:
    kind: house
    clause: lp.opener
    question: Who opens each round?
    values:
      0: Player 0.
      1: Player 1.
  raise_limit:
    kind: house
    clause: lp.raise-limit
    question: How many raises may a round have?
    default: 2
    range: [1, 10]
    guess: '[raises]'

profiles:
  usual:
    about: The game with no house rule.
    options: {}
