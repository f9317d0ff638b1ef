format: 1
game: match-of-the-century
clause: mc.pieces
about: Each side has eight pieces, and every type is among them.
seed: 7
expect:
  - "len(everywhere(pieces)) == 16"
  - "len(players[0].reserve) == 8"
  - "len(players[1].reserve) == 8"
  - "'wK' in players[0].reserve and 'bK' in players[1].reserve"
  - "'wQ' in players[0].reserve and 'bQ' in players[1].reserve"
  - "'wR' in players[0].reserve and 'bR' in players[1].reserve"
  - "'wB' in players[0].reserve and 'bB' in players[1].reserve"
  - "'wN' in players[0].reserve and 'bN' in players[1].reserve"
  - "'wP' in players[0].reserve and 'bP' in players[1].reserve"
