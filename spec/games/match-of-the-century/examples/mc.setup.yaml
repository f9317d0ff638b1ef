format: 1
game: match-of-the-century
clause: mc.setup
about: The game opens with nothing on the board, nothing scored and nothing played.
seed: 7
expect:
  - "phase == 'action'"
  - "len(players[0].reserve) == 8 and len(players[1].reserve) == 8"
  - "players[0].score == 0 and players[1].score == 0"
  - "len(players[1 - turn].hand) == 5"
  - "len(players[0].specials) == 2 and len(players[1].specials) == 2"
  - "len(discard) == 0 and len(spent) == 0"
