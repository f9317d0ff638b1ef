format: 1
game: spite-and-malice
clause: sm.deck
about: Two packs and four jokers make 108 cards.
options: {copies: 8, wilds: 8, jokers: 4, without_rank: none}
seed: 7
expect: ["len(everywhere(cards)) == 108", "count(everywhere(cards), 'JOKER') == 4"]
