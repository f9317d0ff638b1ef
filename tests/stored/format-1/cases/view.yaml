# Saved by tablelaw (983e9045bf). Once edited, it is never replaced.
format: 1
game: spite-and-malice
clause: sm.hidden
id: sm.hidden/follows-hidden-cards
message: "player 1's view changes when only cards that are hidden from them do\nview (word 4): \"AC\"\
  \ becomes \"9C\""
options: {must_play: true, ace_rank: low, short_draw: play-on}
inferred: [must_play, ace_rank, short_draw]
seed: 240830107
state: {players: [{stock: [8H], hand: [AC]}, {stock: [8S]}], turn: 0}
rest: {cards: draw}
moves: []
check: view
