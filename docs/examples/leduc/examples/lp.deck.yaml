format: 1
game: ..
clause: lp.deck
about: Four of the six cards stay in the deck.
seed: 1
expect: [len(deck) == 4, len(distinct(everywhere(cards))) == 6]
