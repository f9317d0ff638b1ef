format: 1
game: spite-and-malice
clause: sm.draw
about: Both players hold a hand when the game opens.
options: {hand_size: 5, first_hand: at-deal}
seed: 7
expect: ["len(players[0].hand) == 5", "len(players[1].hand) == 5"]
