format: 1
game: match-of-the-century
clause: mc.setup
about: The default board has eight files of eight rows.
options: {files: 8, rows: 8}
seed: 7
expect: ["len(board) == 8", "len(board[0]) == 8"]
