# Spite and Malice. clauses.yaml has each clause in English, rulings.yaml the options.
format: 1
id: spite-and-malice
title: Spite and Malice
about: >-
  Players race to empty a stock of face-down cards onto shared centre piles that are built up from the ace.
players: 2

kinds:
  cards:
    clause: sm.deck
    rest: draw
    order: [rank, suit]
    attributes:
      rank:
        values: [A, '2', '3', '4', '5', '6', '7', '8', '9', '10', J, Q, K, JOKER]
        also: {T: '10', '1': A, '11': J, '12': Q, '13': K, SB: K, WILD: K, '*': K}
      suit:
        values: [S, H, D, C]
        also: {♠: S, ♥: H, ♦: D, ♣: C}
        shown: {S: ♠, H: ♥, D: ♦, C: ♣}
        red: [H, D]
        optional: true

zones:
  centre:   {clause: sm.build, holds: cards, shape: row, slots: centre_piles}
  stock:    {clause: sm.stock, holds: cards, shape: pile, owner: player, visible: top, unordered: stock_order == 'drawn'}
  hand:     {clause: sm.draw, holds: cards, shape: bag, owner: player, visible: owner}
  discards: {clause: sm.discard, holds: cards, shape: row, owner: player, slots: discard_piles}
  draw:     {clause: sm.draw, holds: cards, shape: bag, visible: nobody}
  aside:    {clause: sm.complete, holds: cards, shape: bag, optional: true}

variables:
  turn:   {clause: sm.turn, type: seat, start: 0, edges: seats}
  passes: {clause: sm.exhaustion, type: number, start: 0, optional: true, edges: seats}

properties: {hidden: sm.hidden, fair: sm.shuffle, result: sm.win}

names:
  # The cards
  ranks: [A, '2', '3', '4', '5', '6', '7', '8', '9', '10', J, Q]
  ace_to_queen: '[rank for rank in ranks if rank != without_rank]'
  sequence: join(ace_to_queen, ['K']) if top_rank == 'K' else ace_to_queen
  two_packs: >-
    [make(cards, rank, suit) for pack in range(2) for suit in ['S', 'H', 'D', 'C']
     for rank in join(ace_to_queen, ['K'])]
  ranks_alone: join(repeat(ace_to_queen, copies), repeat(['K'], wilds))
  deck: join(two_packs if copies == 8 and wilds == 8 else ranks_alone, repeat(['JOKER'], jokers))
  wild(card): card.rank == 'JOKER' or (card.rank == 'K' and top_rank == 'Q')

  # Who starts
  king_height: 13 if king_rank == 'high' else -1
  ace_height: 14 if ace_rank == 'high' else 12 if ace_rank == 'below-king' else 0
  height(card): >-
    king_height if card.rank in ['K', 'JOKER'] else ace_height if card.rank == 'A' else index(ranks, card.rank)
  showing(seat): height(top(players[seat].stock))
  highest: '[seat for seat in seats if showing(seat) == max(showing(rival) for rival in seats)]'
  lowest: '[seat for seat in seats if showing(seat) == min(showing(rival) for rival in seats)]'
  starters: seats if starter == 'any' else lowest if starter == 'lower-card' else highest

  # What must be played. `card` and `to` are those of a play.
  duty: (centre[to] or must_open) and (not wild(card) or must_play_wild)
  owes_hand_play: can(play_hand) and must_play and can(play_hand, duty)
  owes_stock_play: can(play_stock) and must_play and can(play_stock, duty)
  discardable(card): discard_wild or not wild(card)

  # When the cards run out
  nothing_to_draw: not draw and not aside
  stock_left(seat): len(players[seat].stock)
  smallest: '[seat for seat in seats if stock_left(seat) == min(stock_left(rival) for rival in seats)]'

procedures:
  fill_hand(seat):
    - let: {wanted: 'hand_size - len(players[seat].hand)'}
    - when: wanted > 0
      effects:
        - &may-recycle
          name: later
          clause: sm.complete
          when: aside and recycle == 'later'
          effects: [{optional: true, move: all, from: aside, to: draw}]
        - let: {missing: wanted - len(draw)}
        - {draw: wanted, from: draw, to: 'players[seat].hand'}
        - when: missing > 0
          effects:
            - clause: sm.exhaustion
              when: missing > len(aside)
              leaves_open: [draw, aside, centre, discards, result]
              effects:
                - name: drawer
                  when: seat == player
                  effects: [{leaves_open: [me.hand]}]
                  else: [{leaves_open: [other.hand]}]
                - {when: short_draw == 'block', do: block()}
            - clause: sm.complete
              when: aside and recycle != 'at-once'
              effects:
                - {move: all, from: aside, to: draw}
                - {draw: missing, from: draw, to: 'players[seat].hand'}
  block():
    - {when: len(smallest) == 1 and blocked_winner == 'smaller-stock', winner: 'smallest[0]'}
    - {winner: null}
  next_turn():
    - {set: {turn: next(player)}}
    - {clause: sm.draw, do: fill_hand(turn)}
  after_play(card, to):
    - {clause: sm.wild, when: wild(card)}
    - {clause: sm.win, when: not me.stock, winner: player}
    - {clause: sm.exhaustion, when: passes, set: {passes: 0}}
    - clause: sm.complete
      when: len(centre[to]) >= len(sequence)
      effects:
        - name: refill-first
          clause: sm.exhaustion
          when: not me.hand
          effects: [{when: len(draw) < hand_size, leaves_open: [me.hand, draw, aside, turn, result]}]
        - when: recycle == 'at-once'
          effects: [{move: all, from: 'centre[to]', to: draw}]
          else: [{move: all, from: 'centre[to]', to: aside}]
    - {clause: sm.empty-hand, when: not me.hand, do: fill_hand(player)}

setup:
  - {clause: sm.deck, basis: stated, create: deck, to: draw}
  - {clause: sm.deal, each: {seat: seats}, draw: stock_size, from: draw, to: 'players[seat].stock'}
  - clause: sm.starter
    when: len(starters) > 1
    effects: [{choose: turn, among: starters}]
    else: [{set: {turn: 'starters[0]'}}]
  - {clause: sm.draw, draw: hand_size, from: draw, to: 'players[turn].hand'}
  - clause: sm.draw
    each: {seat: seats}
    when: first_hand == 'at-deal' and seat != turn
    draw: hand_size
    from: draw
    to: players[seat].hand

always:
  - {clause: sm.over, that: not over, reason: the game is over}
  - clause: sm.turn
    that: player == turn
    reason: "it is not your turn: player {turn|TURN} is to move"

shared:
  fits:
    - clause: sm.centre-limit
      that: centre[to] or started(centre) < centre_piles
      reason: the centre already has its {centre_piles} piles
    - clause: sm.open
      that: centre[to] or card.rank == 'A' or wild(card)
      reason: the {card.rank|card} is neither an ace nor wild, and cannot start a pile
    - clause: sm.build
      that: not centre[to] or card.rank == sequence[len(centre[to])] or wild(card)
      reason: centre pile {to|PILE} needs the {sequence[len(centre[to])]|next rank}, not the {card.rank|rank played}
    - name: wild-not
      clause: sm.wild
      that: not (wild(card) and wild_not and sequence[len(centre[to])] in wild_not)
      reason: a wild card cannot stand for the {sequence[len(centre[to])]|rank} that centre pile {to|PILE} needs

moves:
  play_hand:
    clause: sm.hand
    says: plays {card} from the hand to centre pile {to}
    params: {card: cards, to: slots(centre)}
    require:
      - clause: sm.hand
        that: card in me.hand
        reason: there is no {card} in your hand
      - {use: fits}
    effects:
      - {clause: sm.hand, move: card, from: me.hand, to: 'centre[to]', arrives: sm.build}
      - {do: 'after_play(card, to)'}

  play_stock:
    clause: sm.stock
    says: plays {card} from the stock to centre pile {to}
    params: {card: cards, to: slots(centre)}
    redundant: [card]
    require:
      - clause: sm.stock
        that: card == top(me.stock)
        reason: your stock shows {top(me.stock)|another card}, not {card}
      - clause: sm.stock-opens
        that: centre[to] or stock_opens
        reason: centre pile {to|PILE} is empty, and a stock card cannot start it
      - {use: fits}
    effects:
      - &no-hand {name: refill-later, clause: sm.exhaustion, when: not me.hand, leaves_open: [me.hand, draw, aside]}
      - {clause: sm.stock, move: top, from: me.stock, to: 'centre[to]', arrives: sm.build}
      - {do: 'after_play(card, to)'}

  play_discard:
    clause: sm.discard-top
    says: plays {card} from discard pile {pile} to centre pile {to}
    params: {pile: piles(me.discards), card: cards, to: slots(centre)}
    redundant: [card]
    require:
      - clause: sm.discard-top
        that: card == top(me.discards[pile])
        tempting: card in me.discards[pile]
        reason: discard pile {pile} shows {top(me.discards[pile])|another card}, not {card}
      - clause: sm.discard-opens
        that: centre[to] or discard_opens
        reason: centre pile {to|PILE} is empty, and a discarded card cannot start it
      - {use: fits}
    effects:
      - *no-hand
      - {clause: sm.discard-top, move: top, from: 'me.discards[pile]', to: 'centre[to]', arrives: sm.build}
      - {do: 'after_play(card, to)'}

  discard:
    clause: sm.discard
    says: discards {card} on pile {to}
    params: {card: cards, to: slots(me.discards)}
    require:
      - clause: sm.discard
        that: card in me.hand
        reason: there is no {card} in your hand
      - name: discard-wild
        clause: sm.discard
        that: discardable(card)
        reason: the {card.rank|card} is wild, and a wild card cannot be discarded
      - clause: sm.must-play
        that: not owes_hand_play
        witness: {play_hand: duty}
        reason: the {card.rank|CARD} in your hand fits centre pile {to|PILE}
      - clause: sm.must-play
        that: not owes_stock_play
        witness: {play_stock: duty}
        reason: the {card.rank|CARD} on your stock fits centre pile {to|PILE}
      - clause: sm.discard-limit
        that: me.discards[to] or started(me.discards) < discard_piles
        reason: you already have your {discard_piles} discard piles
    effects:
      - {clause: sm.discard, move: card, from: me.hand, to: 'me.discards[to]'}
      - {clause: sm.exhaustion, when: passes, set: {passes: 0}}
      - {clause: sm.draw, when: refill == 'turn-end', do: fill_hand(player)}
      - {clause: sm.discard, do: next_turn()}

  pass:
    clause: sm.exhaustion
    says: passes
    require:
      - clause: sm.exhaustion
        basis: stated
        that: not (me.hand and (can(discard) or owes_hand_play or owes_stock_play))
        reason: you hold a card, and so must play or discard
      - clause: sm.must-play
        that: not owes_stock_play
        witness: {play_stock: duty}
        reason: the {card.rank|CARD} on your stock fits centre pile {to|PILE}
      - name: playable
        clause: sm.exhaustion
        that: can(discard) or not can(play_hand)
        witness: {play_hand: true}
        reason: you cannot discard, but the {card.rank|CARD} in your hand fits centre pile {to|PILE}
    effects:
      - {clause: sm.exhaustion, add: {passes: 1}, leaves_open: [passes, turn, result]}
      - {clause: sm.exhaustion, when: passes >= len(seats), do: block()}
      - {clause: sm.exhaustion, do: next_turn()}

after:
  - *may-recycle
  # The source never runs out of cards. These rows change nothing, and mark what it thus leaves open.
  - {name: run-out, clause: sm.exhaustion, when: nothing_to_draw, leaves_open: [result]}
  - name: stuck
    clause: sm.exhaustion
    when: not any(discardable(card) for card in players[turn].hand)
    leaves_open: [turn, passes, hand, draw, aside, result]

invariants:
  - id: card-total
    clause: sm.deck
    that: len(everywhere(cards)) == len(deck)
    says: the game holds as many cards as the deck
  - {id: deck-cards, clause: sm.deck, that: 'same(everywhere(cards), deck)', says: the cards are those of the deck}
  - id: hand-size
    clause: sm.draw
    that: all(len(players[seat].hand) <= hand_size for seat in seats)
    says: no hand holds more cards than a full one
  - {id: centre-limit, clause: sm.centre-limit, that: started(centre) <= centre_piles, says: the centre is within its limit}
  - id: discard-limit
    clause: sm.discard-limit
    that: all(started(players[seat].discards) <= discard_piles for seat in seats)
    says: each player's discard piles are within their limit
  - id: no-complete-pile
    clause: sm.complete
    that: all(len(pile) < len(sequence) for pile in centre)
    says: no complete pile stays in the centre
  - id: centre-in-sequence
    clause: sm.build
    that: all(wild(card) or card.rank == rank for pile in centre for card, rank in pairs(pile, sequence))
    says: every centre pile is in sequence
  - id: stock-only-win
    clause: sm.win
    when: winner != None
    that: not players[winner].stock or (smallest == [winner] and blocked_winner == 'smaller-stock')
    says: a winner has an empty stock, or the smaller one where that decides a blocked game
