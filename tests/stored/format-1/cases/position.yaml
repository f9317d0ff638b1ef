# Saved by tablelaw (454d2ef772). Once edited, it is never replaced.
format: 1
game: match-of-the-century
clause: mc.cards
id: mc.cards/conservation/defend/discard-lost
message: 'player 0 defends with B4 (solid defence: yes): the game lost B4'
options: {files: 2, rows: 4, draw: refill, press_on: true, scored_pieces: out}
inferred: [press_on, scored_pieces]
state:
  board: {'1,2': wB, '1,3': bN}
  players:
    - {hand: [B4], specials: [solid]}
    - {}
  turn: 0
  phase: defend
  attack: {piece: bN, file: 1, from: 3, to: 2, power: 3}
rest: {events: draw, special_cards: spent, pieces: reserve}
moves:
  - {move: {type: defend, player: 0, card: B4, solid: true}, accepted: true}
answer:
  accepted: true
  changed:
    board: [[null, null, null, null], [null, null, wB, null]]
    players.0.hand: [N3, R6, N2, B3, B4]
    players.0.specials: []
    players.1.lost: [N]
    draw: {lost: [B3, B4, N2, N3, R6]}
    spent: [surprise, surprise, solid, solid]
    phase: action
    attack: null
