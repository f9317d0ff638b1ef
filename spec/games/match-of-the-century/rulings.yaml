# What the source leaves open, and the house rules.
format: 1

options:
  files:
    kind: read
    clause: mc.setup
    question: How many files has the board?
    source: It gives no size.
    default: 8
    range: [1, 12]
    read: len(board)
  rows:
    kind: read
    clause: mc.setup
    question: How many rows has the board?
    source: It gives no size.
    default: 8
    range: [3, 12]
    read: len(board[0])
  army:
    kind: read
    clause: mc.pieces
    question: Which eight pieces does a player have?
    source: It says eight pieces and names six types.
    default: [K, Q, R, B, N, P, P, P]
    items: [K, Q, R, B, N, P]
    read: "[piece.symbol for piece in everywhere(pieces) if piece.side == 'w']"
  deck:
    kind: read
    clause: mc.cards
    question: Which event cards are there?
    source: It says about fifty, each with a symbol and a number from 1 to 6.
    default:
      [K1, K2, K3, K3, K4, K4, K5, K6, Q1, Q2, Q3, Q3, Q4, Q4, Q5, Q6, R1, R2, R3, R3, R4, R4, R5, R6,
       B1, B2, B3, B3, B4, B4, B5, B6, N1, N2, N3, N3, N4, N4, N5, N6, P1, P2, P2, P3, P3, P4, P4, P5, P5, P6]
    items: events
    read: everywhere(events)

  power:
    kind: open
    clause: mc.fight
    question: What does a piece fight with?
    source: The steps say that power is the card's number; the reference rules list a power for each piece.
    default: card
    values:
      card: The number of the card.
      piece: The value of the piece; cards only permit.
      sum: Both, added.
  last_row:
    kind: open
    clause: mc.last-row
    question: What happens to a piece on the far row?
    source: One step has it leave and score on arrival; another has its owner retire it from there.
    default: exit
    values:
      exit: It leaves and scores at once.
      wait: It stays until it is retired.
  empty_deck:
    kind: open
    clause: mc.exhaustion
    question: What happens when the draw pile is empty?
    source: One passage ends the game; another reshuffles.
    default: end
    values:
      end: The draw that empties it ends the game on points.
      reshuffle: When a card is needed and none is left, the discard pile becomes the draw pile.
      end-on-need: The game ends on points when a card must be drawn and none is left.
  draw:
    kind: open
    clause: mc.draw
    question: Is a played card ever replaced?
    source: No rule replaces one, yet there is a hand limit.
    default: never
    values:
      never: Only an exchange draws.
      refill: Every turn begins by drawing up to five.
      each-turn: Every turn begins by drawing one, the first turn too.
      replace: Whoever plays a card to enter, advance or defend draws one at once.
      refill-both: Both players draw up to five as a turn ends.
      each-later-turn: Every turn but the game's first begins by drawing one.
      refill-turn-end: Every turn ends with its player drawing up to five.
      each-turn-end: Every turn ends with its player drawing one.
  defence_symbol:
    kind: open
    clause: mc.defend
    question: Whose symbol must the defending card show?
    source: It asks for the same symbol, or a suitable one, and does not say as what.
    default: defender
    values:
      defender: That of the attacked piece.
      attacker: That of the attacking piece.
      either: That of either piece.
  one_of_type:
    kind: open
    clause: mc.enter
    question: Is a player held to one piece of each type on the board?
    source: Step 2 has a card move a piece of its type if one is in play, and may mean that it must.
    default: false
    values:
      false: A piece may be entered beside another of its type.
      true: A piece cannot be entered while its owner has another of its type on the board.
  press_on:
    kind: open
    clause: mc.press
    question: May a winning attacker go further?
    source: It lets the attacker continue, which may mean no more than taking the square.
    default: true
    values:
      true: It may go one square further with its spare power.
      false: It takes the square and stops.
  surprise_jumps:
    kind: open
    clause: mc.surprise
    question: May a surprise attack pass over a piece?
    source: It says two squares, and nothing of the one between.
    default: false
    values:
      false: The square passed over must be empty.
      true: It may hold a piece of either side.
  solid_bonus:
    kind: open
    clause: mc.solid
    question: How much does the solid defence add?
    source: It gives no number.
    default: 2
    values:
      2: Two.
      1: One.
      3: Three.
      4: Four.
      5: Five.
      6: Six.
    or_any: range(1, 21)
  scored_pieces:
    kind: open
    clause: mc.retire
    question: Where does a piece go when it scores?
    source: >-
      It says that the piece leaves the game, yet then the default army is worth 23 points, 33 with
      the king, and its own target of 100 cannot be reached.
    default: out
    values:
      out: Out of the game.
      reserve: Straight back to the reserve.
      reserve-if-retired: Back to the reserve if it is retired, and out of the game if it leaves by the last row.
  king_exits:
    kind: open
    clause: mc.king
    question: May a king leave by the last row?
    source: One step lets any piece leave there; the reference rules keep the king until the end.
    default: false
    values:
      false: A king stays on the board.
      true: Where pieces exit, a king does too. It scores 10 and is not lost.
  king_counts:
    kind: open
    clause: mc.points
    question: Does a king on the board count at an end on points?
    source: It may be retired at the end, yet the ending compares the scores of that moment.
    default: true
    values:
      true: It adds 10, which is never part of the score.
      false: It adds nothing.

  character_counts:
    kind: house
    basis: convention
    clause: mc.hand-limit
    question: Does the character card count toward the limit of seven?
    source: It puts that card in the opening hand, and limits the hand to seven cards.
    default: false
    values:
      false: Only event cards count.
      true: It counts, so a hand holds six event cards.
  trim_at:
    kind: house
    basis: convention
    clause: mc.hand-limit
    question: When are excess cards dropped?
    source: It does not say when.
    default: turn-start
    values:
      turn-start: Before the turn's action.
      turn-end: After it.
  end_at:
    kind: house
    basis: convention
    clause: mc.exhaustion
    question: Where an empty draw pile ends the game, when does it?
    source: It does not say whether a move or a fight is settled first.
    default: draw
    values:
      draw: With the draw that empties it.
      turn-end: Once that turn is over.
  lost_pieces:
    kind: house
    basis: convention
    clause: mc.fight
    question: Where does a piece go that loses a fight?
    source: It says that the piece is removed, and not that this is for good.
    default: out
    values:
      out: Out of the game.
      reserve: Back to the reserve.
  press_margin:
    kind: house
    basis: convention
    clause: mc.press
    question: How much spare power does a piece need to press on?
    source: It says that the attacker may continue if it has power enough.
    default: 1
    range: [1, 99]
    or_any: '[99]'
  target:
    kind: house
    clause: mc.target
    question: Which score ends the game?
    source: Usually 100.
    default: 100
    range: [1, 1000000000]
    guess: >-
      join([min((players[seat].score // step + up) * step, highest_target)
            for seat in seats for step in [1, 10, 100] for up in [0, 1]], [highest_target])
  retire:
    kind: house
    clause: mc.retire
    question: From where may a piece be retired?
    source: From any square.
    default: anywhere
    values:
      anywhere: From any square.
      far-row: From the far row only.

require:
  - that: len(army) == 8 and len(distinct(army)) == 6 and count(army, 'K') == 1
    says: an army is eight pieces, of all six types, with one king
  - that: 45 <= len(deck) <= 55 and len(distinct([card.symbol for card in deck])) == 6
    says: a deck is 45 to 55 event cards in which every symbol occurs

profiles:
  as-written:
    about: The source, with no house rule.
    options: {}
  playable:
    about: A small board on which cards come back and pieces must cross to score.
    options: {draw: refill, last_row: wait, retire: far-row, files: 4, rows: 4}
