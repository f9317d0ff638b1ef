format: 1
game: match-of-the-century
clause: mc.cards
about: There are 45 to 55 event cards, and four specials.
seed: 7
expect:
  - "len(everywhere(events)) >= 45"
  - "len(everywhere(events)) <= 55"
  - "len(players[0].specials) + len(players[1].specials) + len(spent) == 4"
