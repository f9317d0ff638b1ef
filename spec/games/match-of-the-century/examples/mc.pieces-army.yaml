format: 1
game: match-of-the-century
clause: mc.pieces
about: Another army has two knights and two pawns.
options: {army: [K, Q, R, B, N, N, P, P]}
seed: 7
expect: ["sorted(players[0].reserve) == sorted(['wK', 'wQ', 'wR', 'wB', 'wN', 'wN', 'wP', 'wP'])"]
