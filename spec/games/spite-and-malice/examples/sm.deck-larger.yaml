format: 1
game: spite-and-malice
clause: sm.deck
about: Twelve cards of each of twelve ranks and eighteen wild cards make 162.
options: {copies: 12, wilds: 18, without_rank: none}
seed: 7
expect: ["len(everywhere(cards)) == 162"]
