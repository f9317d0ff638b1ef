format: 1
game: match-of-the-century
clause: mc.draw
about: The starter opens with five cards.
options: {draw: each-later-turn}
seed: 1
expect: ["len(players[turn].hand) == 5"]
