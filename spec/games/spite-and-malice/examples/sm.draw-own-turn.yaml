format: 1
game: spite-and-malice
clause: sm.draw
about: Only the starter has drawn when the game opens.
options: {hand_size: 5, first_hand: own-turn}
seed: 7
expect: ["len(players[turn].hand) == 5", "len(players[1 - turn].hand) == 0"]
