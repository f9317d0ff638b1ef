format: 1
game: match-of-the-century
clause: mc.draw
about: The first turn draws too, so the starter opens with six.
options: {draw: each-turn}
seed: 7
expect: ["len(players[turn].hand) == 6", "len(players[1 - turn].hand) == 5"]
