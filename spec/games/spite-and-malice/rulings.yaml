# What the source leaves open, and the house rules.
format: 1

options:
  must_play:
    kind: open
    clause: sm.must-play
    question: Must a player play every card that fits before discarding?
    source: >-
      It says three times that a player plays all that they can, from hand and stock, but only that
      they may start a pile. That is a duty or a description. It does not name the discard piles, so
      playing from them is never a duty.
    default: true
    values:
      true: The turn cannot end while a hand card or the stock's top card can be played.
      false: A player may hold cards back.
  must_open:
    kind: open
    clause: sm.must-play
    question: Under must_play, is starting a pile a duty too?
    source: It has a player play all that they can, and says only that they may start a pile.
    default: true
    values:
      true: A card that can start a pile must be played.
      false: Nobody has to start a pile.
  must_play_wild:
    kind: open
    clause: sm.must-play
    question: Under must_play, is playing a wild card a duty too?
    source: It has a player play all that they can, and says only that they may use a king.
    default: true
    values:
      true: A wild card that fits must be played.
      false: A player may keep a wild card back.
  ace_rank:
    kind: open
    clause: sm.starter
    question: Where does an ace rank when the stocks decide who starts?
    source: It says that the higher card starts, and gives no order of ranks for that.
    default: low
    values:
      low: An ace is below a two.
      high: An ace is above a king.
      below-king: An ace is above a queen, and below a high king.
  king_rank:
    kind: open
    clause: sm.starter
    question: Where does a king rank when the stocks decide who starts?
    source: It gives the king no rank. It is only the wild card, outside the sequence.
    default: high
    values:
      high: A king is above a queen, and below a high ace.
      low: A king is below every other card.
  stock_order:
    kind: open
    clause: sm.stock
    question: Does an engine keep the buried cards of a stock in order?
    source: They lie face down, so no player can tell.
    default: fixed
    values:
      fixed: They keep the order in which they were dealt.
      drawn: They have no order, and the next top card is any of them, at random.
  short_draw:
    kind: open
    clause: sm.exhaustion
    question: What happens when the draw pile runs out?
    source: It never says.
    default: play-on
    values:
      play-on: A player draws what there is, and the game ends when all have passed in a row.
      block: The game ends, blocked, as soon as a draw cannot be made in full.
  blocked_winner:
    kind: open
    clause: sm.exhaustion
    question: Who wins a blocked game?
    source: It knows no blocked game, and no win but an empty stock. So the second value is a house rule.
    default: nobody
    values:
      nobody: Nobody wins.
      smaller-stock: The smaller stock wins, and equal stocks give nobody.
    house: [smaller-stock]

  stock_opens:
    kind: house
    clause: sm.stock-opens
    question: May a stock card start a centre pile?
    source: It says that it may not.
    default: false
    values:
      false: A stock card cannot start a pile.
      true: A stock ace or wild card may start a pile.
  discard_opens:
    kind: house
    clause: sm.discard-opens
    question: May a card from a discard pile start a centre pile?
    source: It says that it may not.
    default: false
    values:
      false: A discarded card cannot start a pile.
      true: A discarded ace or wild card may start a pile.
  discard_wild:
    kind: house
    clause: sm.discard
    question: May a wild card be discarded?
    source: It lets a player discard a card of the hand, and makes no exception.
    default: true
    values:
      true: A wild card may be discarded like any other.
      false: A wild card cannot be discarded.
  wild_not:
    kind: house
    clause: sm.wild
    question: Which ranks can a wild card not stand for?
    source: None. It lists every rank from ace to queen.
    default: []
    items: [A, '2', '3', '4', '5', '6', '7', '8', '9', '10', J, Q, K]
  top_rank:
    kind: house
    clause: sm.complete
    question: Which rank completes a centre pile?
    source: The queen.
    default: Q
    values:
      Q: Piles run to the queen, and kings are wild.
      K: Piles run to the king, and only jokers are wild.
  players:
    kind: house
    clause: sm.deal
    question: How many players are there?
    source: Two.
    default: 2
    range: [2, 6]
  starter:
    kind: house
    clause: sm.starter
    question: Who starts?
    source: The player whose stock shows the higher card.
    default: higher-card
    values:
      higher-card: The higher stock card starts.
      lower-card: The lower stock card starts.
      any: Any player may start.
  first_hand:
    kind: house
    clause: sm.draw
    question: When do the players who do not start get a hand?
    source: Each player draws when their turn begins.
    default: own-turn
    values:
      own-turn: At the start of their first turn.
      at-deal: With the deal.
  refill:
    kind: house
    clause: sm.draw
    question: When is a hand filled?
    source: At the start of a turn.
    default: turn-start
    values:
      turn-start: At the start of a turn.
      turn-end: Also straight after a discard, before the next player draws.
  recycle:
    kind: house
    clause: sm.complete
    question: When does a completed pile return?
    source: It is shuffled into the draw pile at once.
    default: at-once
    values:
      at-once: At once.
      when-empty: It waits aside until a card is needed and none is left.
      later: It waits aside, and returns when the engine chooses, at the latest when a card is needed.
  stock_size:
    kind: house
    clause: sm.deal
    question: How many cards does a stock get?
    source: Twenty.
    default: 20
    range: [1, 500]
    guess: '[len(players[0].stock)]'
  hand_size:
    kind: house
    clause: sm.draw
    question: How many cards make a full hand?
    source: Five.
    default: 5
    range: [1, 500]
    guess: '[len(players[turn].hand)]'
  centre_piles:
    kind: house
    clause: sm.centre-limit
    question: How many centre piles may there be?
    source: Four.
    default: 4
    range: [1, 100]
    guess: '[started(centre)]'
  discard_piles:
    kind: house
    clause: sm.discard-limit
    question: How many discard piles may a player have?
    source: Four.
    default: 4
    range: [1, 100]
    guess: '[started(players[seat].discards) for seat in seats]'
  copies:
    kind: house
    clause: sm.deck
    question: How many cards are there of each rank from ace to queen?
    source: Two packs, so eight.
    default: 8
    range: [1, 100]
    guess: "[sum(card.rank == 'A' for card in everywhere(cards))]"
  wilds:
    kind: house
    clause: sm.deck
    question: How many kings are there?
    source: Two packs, so eight.
    default: 8
    range: [0, 500]
    guess: "[sum(card.rank == 'K' for card in everywhere(cards))]"
  jokers:
    kind: house
    clause: sm.deck
    question: How many jokers are there?
    source: None, since its packs have 52 cards.
    default: 0
    range: [0, 500]
    guess: "[count(everywhere(cards), 'JOKER')]"
  without_rank:
    kind: house
    clause: sm.deck
    question: Is a rank left out of the deck and the sequence?
    source: The packs are whole.
    default: none
    values:
      none: Every rank is there.
      '2': There are no twos.
      '3': There are no threes.
      '4': There are no fours.
      '5': There are no fives.
      '6': There are no sixes.
      '7': There are no sevens.
      '8': There are no eights.
      '9': There are no nines.
      '10': There are no tens.
      J: There are no jacks.
    also: {T: '10', '11': J}

require:
  - that: len(deck) >= options.players * (stock_size + hand_size)
    says: the deck has too few cards for every stock and hand

# With no joker, this leaves no wild card. An engine that only refuses wild kings has a fault.
unlikely:
  - when: top_rank == 'K' and jokers == 0

profiles:
  as-written:
    about: The source, with no house rule.
    options: {}
  classic:
    about: No duty to play, and any ace or wild card may start a pile, as in many engines.
    options: {must_play: false, stock_opens: true, discard_opens: true}
  skip-bo:
    about: As classic, with the deck and the stocks of Skip-Bo.
    options:
      {must_play: false, stock_opens: true, discard_opens: true, starter: any, recycle: when-empty,
       stock_size: 30, copies: 12, wilds: 18}
