format: 1
game: spite-and-malice
clause: sm.deck
about: Two packs make 104 cards.
options: {copies: 8, wilds: 8, without_rank: none}
seed: 7
expect: ["len(everywhere(cards)) == 104"]
