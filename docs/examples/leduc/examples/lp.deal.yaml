format: 1
game: ..
clause: lp.deal
about: Each player starts with one card and one chip at stake.
seed: 1
expect: ['all(len(players[seat].hole) == 1 == players[seat].stake for seat in seats)', not public]
