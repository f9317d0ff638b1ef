format: 1
game: match-of-the-century
clause: mc.setup
about: A smaller board has four files of five rows.
options: {files: 4, rows: 5}
seed: 7
expect: ["len(board) == 4", "len(board[0]) == 5"]
