format: 1
game: spite-and-malice
clause: sm.deck
about: Without its eight tens the deck has 96 cards.
options: {copies: 8, wilds: 8, without_rank: "10"}
seed: 7
expect: ["len(everywhere(cards)) == 96"]
