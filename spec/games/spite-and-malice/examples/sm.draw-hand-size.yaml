format: 1
game: spite-and-malice
clause: sm.draw
about: With larger hands the starter draws seven.
options: {hand_size: 7}
seed: 7
expect: ["len(players[turn].hand) == 7"]
