# Each clause in plain English, with its basis and its place in the source.
format: 1
source:
  title: آموزش بازی کارتی اسپایت و ملیس (Spite and Malice)
  language: Persian
  about: A tutorial with eleven headings after its introduction. Sections are cited by counting those headings.

sheet:
  The aim: [sm.win]
  Setting up: [sm.deck, sm.shuffle, sm.deal, sm.hidden, sm.starter]
  A turn:
    [sm.turn, sm.draw, sm.hand, sm.stock, sm.discard-top, sm.empty-hand, sm.must-play, sm.discard,
     sm.discard-limit]
  The centre piles: [sm.open, sm.stock-opens, sm.discard-opens, sm.centre-limit, sm.build, sm.wild, sm.complete]
  The end: [sm.exhaustion, sm.over]

clauses:
  sm.deck:
    keywords: >-
      how many decks, one pack or two, second deck, jokers in or out, 104 cards, how many cards in total,
      duplicates, missing card, what we need to play, standard 52
    core: true
    basis: implied
    text: >-
      No card is ever lost, copied or changed. The deck has {copies} cards of each rank from ace to queen, and
      {wilds} kings.
    source: >-
      Section 1 (preliminaries) asks for two players and two full packs. That cards are conserved goes unsaid.
    wording:
      - {when: {without_rank: '2'}, add: The twos are left out.}
      - {when: {without_rank: '3'}, add: The threes are left out.}
      - {when: {without_rank: '4'}, add: The fours are left out.}
      - {when: {without_rank: '5'}, add: The fives are left out.}
      - {when: {without_rank: '6'}, add: The sixes are left out.}
      - {when: {without_rank: '7'}, add: The sevens are left out.}
      - {when: {without_rank: '8'}, add: The eights are left out.}
      - {when: {without_rank: '9'}, add: The nines are left out.}
      - {when: {without_rank: '10'}, add: The tens are left out.}
      - {when: {without_rank: J}, add: The jacks are left out.}
      - when: {copies: 8, wilds: 8}
        add: Each card occurs twice in each suit.
      - when: {copies: 8, wilds: 8, without_rank: none, jokers: 0}
        add: That makes two 52-card packs, 104 cards.
      - unless: {copies: 8, wilds: 8}
        add: Suits are ignored.
      - unless: {jokers: 0}
        add: Jokers have no suit, and the deck has {jokers} besides.
      - when: {without_rank: none}
        unless: {copies: 8, wilds: 8, jokers: 0}
        add: That makes {12 * copies + wilds + jokers} cards.
      - unless: {without_rank: none}
        add: That makes {11 * copies + wilds + jokers} cards.
    plain:
      - when: {copies: 8, wilds: 8}
        text: Take two 52-card packs.
      - when: {wilds: 0}
        text: Take {copies} of each rank from ace to queen, in any suits.
      - when: {wilds: 1}
        text: Take {copies} of each rank from ace to queen, and one king, in any suits.
      - text: Take {copies} of each rank from ace to queen, and {wilds} kings, in any suits.
      - when: {without_rank: '2'}
        add: Leave out the twos.
      - when: {without_rank: '3'}
        add: Leave out the threes.
      - when: {without_rank: '4'}
        add: Leave out the fours.
      - when: {without_rank: '5'}
        add: Leave out the fives.
      - when: {without_rank: '6'}
        add: Leave out the sixes.
      - when: {without_rank: '7'}
        add: Leave out the sevens.
      - when: {without_rank: '8'}
        add: Leave out the eights.
      - when: {without_rank: '9'}
        add: Leave out the nines.
      - when: {without_rank: '10'}
        add: Leave out the tens.
      - when: {without_rank: 'J'}
        add: Leave out the jacks.
      - unless: {jokers: 0}
        add: 'Add this many jokers: {jokers}.'

  sm.deal:
    keywords: >-
      set up, who deals, deal one at a time, how many cards are dealt to each player, stock size, smaller
      stock, shorter or quicker game, twenty cards, leftover cards after the deal, size of the draw pile,
      number of players, three or four people, solo, layout, can three or more play, head to head, top card
      face up at the start, how big is the stock
    core: true
    basis: stated
    text: >-
      Each player gets a stock of {stock_size} cards. Its top card is face up. The other cards are the draw
      pile. The centre and the discard piles start empty. There are {players} players.
    source: >-
      Section 2 (dealing) gives the sizes of the stocks and of the draw pile, and the upturned card. Section 1
      gives the number of players.
    plain:
      - text: >-
          Deal each player a stock of {stock_size}, face down, and turn up its top card. The other cards are
          the draw pile. Leave room for shared piles in the centre, and for discard piles in front of each
          player.
      - when: {first_hand: at-deal}
        add: Also deal each player a hand of {hand_size}.

  sm.starter:
    keywords: >-
      who goes first, first go, highest card turned up, flipped the same rank, tie for the start, cut, ace
      high or low, does the king count high, dealer starts
    basis: stated
    text: The player whose stock shows the higher rank starts.
    source: >-
      Section 4 (play) opens with this. It gives no order of ranks for the purpose, and is silent on ties.
      Section 3 leaves the king outside the sequence.
    wording:
      - when: {starter: any, players: 2}
        text: Either player may start.
      - when: {starter: any}
        text: Any player may start.
      - when: {starter: lower-card}
        text: The player whose stock shows the lowest rank starts.
      - unless: {players: 2}
        text: The player whose stock shows the highest rank starts.
      - when: {ace_rank: below-king}
        unless: {starter: any}
        add: An ace ranks just above a queen.
      - when: {ace_rank: low}
        unless: {starter: any}
        add: An ace ranks below a two.
      - when: {ace_rank: high}
        unless: {starter: any}
        add: An ace ranks above every other card.
      - when: {king_rank: high}
        unless: {starter: any}
        add: A king ranks above a queen.
      - when: {king_rank: low}
        unless: {starter: any}
        add: A king ranks below every other rank.
      - when: {starter: higher-card}
        unless: {jokers: 0}
        add: A joker ranks as a king.
    settled:
      - basis: implied
        when: {starter: higher-card}
        text: Of players with equal stock cards any may start. The reference draws lots.
    plain:
      - when: {starter: higher-card}
        add: If the cards are equal, draw lots.

  sm.turn:
    keywords: >-
      out of turn, whose turn, how many cards can I play in one turn, limit on plays, several plays in a
      row, any order of hand and stock, mix and match, interrupt, play during the opponent's turn, take a
      move back, undo, several plays in the same turn, play again right away, play the opponent's cards
    core: true
    basis: stated
    text: Only the player on turn moves. A play keeps the turn.
    source: >-
      Sections 4 (play) and 6 (the next player's turn) have the players alternate, with several plays in one
      turn.
    wording:
      - unless: {players: 2}
        add: The turn goes from each seat to the next, and from the last to the first.
    settled:
      - basis: implied
        text: Nobody plays to or from another player's piles. No move can say it, so it is not tested.
    plain:
      - text: >-
          Take turns in order round the table. On your turn you draw, play cards to the centre one at a time,
          and then discard.

  sm.draw:
    keywords: >-
      hand size, refill or top up my hand, draw up to five, how many cards do I draw, cards left from last
      turn, when do I draw, at the start or the end of the turn, opening hand, dealt a hand, draw first,
      drew too many, more than five, replacement cards, when does the second player draw
    core: true
    basis: stated
    text: >-
      A turn begins by drawing until the hand holds {hand_size} cards. A player holds none until their first
      turn.
    source: >-
      Sections 4 (play) and 6 (the next player's turn) cover each player's first draw. Section 7 (later turns)
      covers topping up, with an example.
    wording:
      - when: {first_hand: at-deal}
        text: >-
          A turn begins by drawing until the hand holds {hand_size} cards. Every player gets a full hand with
          the deal.
      - when: {refill: turn-end}
        add: A player also draws to a full hand straight after any discard, before the next player draws.
    plain:
      - text: Begin by drawing until you have a hand of {hand_size}.
      - when: {refill: turn-end}
        add: Also fill your hand straight after you discard.

  sm.hidden:
    keywords: >-
      see, look, peek, secret, private, visible, face up or face down, show my hand, cards I am holding,
      what comes next in my stock, look through or fan out the discards, count cards
    basis: stated
    text: A player cannot see the other hand, the draw pile, or a stock below its top card.
    source: >-
      Section 2 (dealing) lays the stocks and the draw pile face down. Section 4 (play) makes the hand secret.
    wording:
      - unless: {players: 2}
        text: A player cannot see any other hand, the draw pile, or a stock below its top card.
    settled:
      - basis: implied
        text: Discard piles, completed piles that wait aside, and the size of every pile are public.
      - basis: stated
        text: A player's own buried stock is hidden from them too.
    plain:
      - text: >-
          Keep your hand to yourself. Nobody may look at the draw pile, or under the top card of a stock, even
          their own. Discards lie face up.

  sm.open:
    keywords: >-
      start a new pile, what card opens a pile, first card of a pile, need an ace, no ace, start with a two,
      king as an ace, empty space in the centre, empty table, lead with a 2, start a pile without an ace
    core: true
    basis: stated
    text: Only an ace or a king starts a centre pile.
    source: Section 3 (the aim) names both ways to start a pile, and section 4 (play) repeats them.
    wording:
      - when: {top_rank: K, jokers: 0}
        text: Only an ace starts a centre pile.
      - when: {top_rank: K}
        text: Only an ace or a joker starts a centre pile.
      - unless: {jokers: 0}
        text: Only an ace, a king or a joker starts a centre pile.
      - unless: {wild_not: []}
        add: A wild card does so only if it may stand for an ace.

  sm.build:
    keywords: >-
      sequence, order, what goes next on a pile, one higher, suit, colour, red and black alternate,
      ascending, skip a number, gap, same rank, build up or down, jack after ten, wrap around, shared piles,
      add to a pile that the opponent started, take a card back, what comes after a ten, put a 2 on an ace,
      3 on 2, 5 on 4, 7 on 6, 9 on 8, jack on 10, going down, hearts, spades, clubs, diamonds, next rank
    core: true
    basis: stated
    text: A centre pile grows by one rank at a time, ace to queen, in any suits.
    source: >-
      Section 3 (the aim) lists the sequence. It is silent on suits, but the worked example in section 4
      (play) mixes them.
    wording:
      - when: {top_rank: K}
        text: A centre pile grows by one rank at a time, ace to king, in any suits.
      - {when: {without_rank: '2'}, add: 'There is no two, so a three follows the ace.'}
      - {when: {without_rank: '3'}, add: 'There is no three, so a four follows the two.'}
      - {when: {without_rank: '4'}, add: 'There is no four, so a five follows the three.'}
      - {when: {without_rank: '5'}, add: 'There is no five, so a six follows the four.'}
      - {when: {without_rank: '6'}, add: 'There is no six, so a seven follows the five.'}
      - {when: {without_rank: '7'}, add: 'There is no seven, so an eight follows the six.'}
      - {when: {without_rank: '8'}, add: 'There is no eight, so a nine follows the seven.'}
      - {when: {without_rank: '9'}, add: 'There is no nine, so a ten follows the eight.'}
      - {when: {without_rank: '10'}, add: 'There is no ten, so a jack follows the nine.'}
      - {when: {without_rank: J}, add: 'There is no jack, so a queen follows the ten.'}

  sm.wild:
    keywords: >-
      king, which cards are wild, joker, substitute, stand in for any number, king as a seven, a two, an ace
      or a queen, two kings in a row, swap the real card for a king, value of a king, wildcard, K, kings
      back to back, what comes after a king
    basis: stated
    text: A king stands for whatever rank its pile needs, and stays a king.
    source: >-
      Section 3 (the aim) ends by letting the king replace every rank. It is silent on what the king is once
      its pile is shuffled away.
    wording:
      - unless: {wild_not: []}
        text: >-
          A wild card stands for whatever rank its pile needs except {wild_not}, and stays the card that it
          is.
      - unless: {top_rank: Q, jokers: 0}
        text: A wild card stands for whatever rank its pile needs, and stays the card that it is.
      - when: {top_rank: Q, jokers: 0}
        add: The kings are the wild cards.
      - when: {top_rank: Q}
        unless: {jokers: 0}
        add: Kings and jokers are wild.
      - when: {top_rank: K}
        add: Only jokers are wild.

  sm.centre-limit:
    keywords: >-
      how many centre piles, how many piles on the table at once, already four piles, fifth pile, another
      ace, maximum, no room
    basis: stated
    text: There are at most {centre_piles} centre piles.
    source: Section 3 (the aim) sets the limit at four.
    plain:
      - when: {centre_piles: 1}
        text: There is only one centre pile at a time.

  sm.hand:
    keywords: >-
      play from the hand, play a card that I do not hold, where can I play cards from, play on any centre
      pile, both players use the centre piles, who owns a centre pile
    core: true
    basis: stated
    text: A player may play any card of their own hand to the centre.
    source: Section 4 (play) and its worked example, and again section 6 (the next player's turn).
    plain:
      - text: You may play any card of your hand to a centre pile that it fits.

  sm.stock:
    keywords: >-
      flip, turn up or reveal the next stock card, play several stock cards in a row, only the top of the
      stock, put cards on a stock, opponent's stock, get rid of stock cards, take a stock card into my hand,
      reserve, where can the stock card go, turn over the next one now or later, play the opponent's stock
      card
    core: true
    basis: stated
    text: A player may play the top card of their own stock to the centre. That shows the next card.
    source: Section 6 (the next player's turn) covers both the play and turning up the card below.
    wording:
      - when: {stock_order: drawn}
        add: The buried cards have no order, so the next is any of them, at random.
    plain:
      - text: You may play the top card of your stock in the same way. Then turn up the next.

  sm.stock-opens:
    keywords: ace or king on top of the stock, start a new pile from the stock
    basis: stated
    text: A stock card cannot start a centre pile.
    source: The first point of section 10 (the review of the rules). The earlier sections do not mention it.
    wording:
      - when: {stock_opens: true}
        text: A stock card may start a centre pile, just as a hand card may.
    settled:
      - basis: stated
        text: A wild card from the stock may go on a pile that has been started, as one from the hand may.
    warning_rests_on: [sm.deck, sm.deal, sm.build, sm.win, deck, two_packs, ranks, sequence]
    warning:
      - when: {stock_opens: true}
        text: ''
      - when: {stock_opens: false, players: 2, stock_size: 20, copies: 8, wilds: 8, jokers: 0, without_rank: none,
               blocked_winner: nobody}
        text: >-
          As written, two deals in three cannot be won by anybody. An ace in a stock can never be played, and
          in those deals both stocks hold one.
      - when: {stock_opens: false, players: 2, stock_size: 20, copies: 8, wilds: 8, jokers: 0, without_rank: none}
        text: >-
          In two deals in three nobody can empty their stock, so only a blocked game can be won. An ace in a
          stock can never be played, and in those deals both stocks hold one.
      - text: >-
          An ace in a stock can never be played, so a player who is dealt one there cannot empty their stock.
      - when: {stock_opens: false}
        add: Many players therefore let a stock card start a centre pile.

  sm.discard-top:
    keywords: >-
      buried card, dig, underneath, use a card discarded earlier, play from a side pile, take from the
      opponent's discards, move or rearrange cards between discard piles, pick up a discard into my hand,
      last in first out, shift a card from one discard pile to another
    basis: stated
    text: >-
      Only the top card of a discard pile can be played. A player may play it to the centre from any of their
      own discard piles.
    source: The second point of section 10 (the review of the rules), which also rules out buried cards.
    plain:
      - text: You may also play the top card of any of your own discard piles, but no card under it.

  sm.discard-opens:
    keywords: ace or king on top of a discard pile, start a new pile from the discards
    basis: stated
    text: A card from a discard pile cannot start a centre pile.
    source: The third point of section 10 (the review of the rules).
    wording:
      - when: {discard_opens: true}
        text: A card from a discard pile may start a centre pile, just as a hand card may.

  sm.must-play:
    keywords: >-
      forced, have to play an ace, hold back, sit on it, keep, save for later, block, optional, choose not
      to play, stock or hand first, priority, refuse to play a card that fits
    basis: stated
    text: >-
      A player cannot end the turn while a hand card or the stock's top card can be played. Playing from a
      discard pile is never a duty.
    source: >-
      Three passages have a player play all that they can: one in section 4 (play), and two in section 6 (the
      next player's turn). Starting a pile and using a king are only ever put as permissions, and none of the
      three names the discard piles.
    wording:
      - when: {must_play: false}
        text: A player may end the turn while a card could still be played.
      - when: {must_open: false, must_play_wild: false}
        text: >-
          A player cannot end the turn while a hand card or the stock's top card can be played on a started
          pile, unless it is wild. Playing from a discard pile is never a duty.
      - when: {must_open: false}
        text: >-
          A player cannot end the turn while a hand card or the stock's top card can be played on a started
          pile. Playing from a discard pile is never a duty.
      - when: {must_play_wild: false}
        text: >-
          A player cannot end the turn while a hand card or the stock's top card can be played, unless it is
          wild. Playing from a discard pile is never a duty.
      - when: {must_play: true, must_open: true}
        add: Starting a pile counts as a play.
      - when: {must_play: true, must_play_wild: true}
        add: A wild card is not exempt.
    plain:
      - when: {must_play: false}
        text: You never have to play a card. You may hold it back.
      - text: You cannot end your turn while a card of your hand or the top of your stock can be played.
      - when: {must_play: true, must_open: true}
        add: Starting a centre pile counts as a play, where the card may do so.
      - when: {must_play: true, must_open: false}
        add: But you never have to start a centre pile.
      - when: {must_play: true, must_play_wild: true}
        add: The duty to play covers wild cards too.
      - when: {must_play: true, must_play_wild: false}
        add: You may always keep a wild card back.
      - when: {must_play: true}
        add: You never have to play from a discard pile.

  sm.discard:
    keywords: >-
      how does my turn end, turn over, must I discard, two discards, nothing to play, pass without
      discarding, play after discarding, discard a king, an ace or the top stock card, discard on the
      opponent's piles, can't play anything, discard from the stock, whose turn after a discard
    core: true
    basis: stated
    text: >-
      Discarding one hand card ends the turn. The card goes on a discard pile of the player's own, which the
      player chooses.
    source: >-
      Section 5 (the end of a turn), and the worked example before it. It is silent on which pile takes the
      card.
    wording:
      - when: {discard_wild: false}
        text: >-
          Discarding one hand card, which cannot be a wild card, ends the turn. The card goes on a discard
          pile of the player's own, which the player chooses.
    settled:
      - basis: implied
        text: A discard may go on an existing pile while there is still room for a new one.
      - basis: implied
        text: No card moves from the stock to a discard pile, or from one discard pile to another.
    plain:
      - text: End your turn by putting one card of your hand on one of your own discard piles, new or old.
      - when: {discard_wild: false}
        add: You cannot discard a wild card.

  sm.discard-limit:
    keywords: >-
      how many discard piles, fifth discard pile, four spots, any order or suit in a discard pile, how tall,
      how many cards in a discard pile, fill the empty ones first, own or shared discard piles, descending
      order, already four discard piles
    basis: stated
    text: A player has at most {discard_piles} discard piles. They may be of any size and content.
    source: >-
      Section 5 (the end of a turn) sets the limit at four. The second point of section 10 (the review of the
      rules) repeats it, and frees size and colour.
    plain:
      - when: {discard_piles: 1}
        text: You have only one discard pile. Any card may go on any other.
      - text: You may have up to {discard_piles} discard piles, of any size. Any card may go on any other.

  sm.empty-hand:
    keywords: >-
      play all five cards, use up my hand, hand is empty, last hand card, more cards right away, new hand,
      five more, carry on, draw in the middle of a turn
    basis: stated
    text: A player whose hand runs out before the discard draws {hand_size} cards and goes on.
    source: The last point of section 10 (the review of the rules), which speaks only of a full hand played out.
    settled:
      - basis: implied
        text: A shorter hand that runs out is refilled too.
      - basis: convention
        text: >-
          A player on turn whose hand a short draw left empty draws as soon as there is something to draw,
          even if a stock card completed the pile. A short hand that is not empty waits for the next turn.
      - basis: implied
        text: Discarding the last hand card ends the turn, and this clause does not apply.
    plain:
      - text: If you play your whole hand before you discard, draw a new hand of {hand_size} and go on.

  sm.complete:
    keywords: >-
      full pile, finished pile, reaches the queen, stops at queen or king, twelve cards, remove, clear, set
      aside, reshuffle, mix back into the deck, recycle immediately or when the deck is empty
    basis: stated
    text: A centre pile that reaches the queen is at once shuffled into the draw pile.
    source: Section 8 (completing a pile), which gives the shuffling to the player who is not on turn.
    wording:
      - when: {recycle: later}
        text: >-
          A completed centre pile is at once set aside, and all the cards set aside are shuffled into the draw
          pile together, at the latest when a card is needed and none is left. It may be at any earlier time.
      - when: {top_rank: K, recycle: when-empty}
        text: >-
          A centre pile that reaches the king is at once set aside, and the cards set aside become the draw pile
          when a card is needed and none is left. That may be in the middle of a draw. A draw is short only if
          both together are too few.
      - when: {recycle: when-empty}
        text: >-
          A centre pile that reaches the queen is at once set aside, and the cards set aside become the draw pile
          when a card is needed and none is left. That may be in the middle of a draw. A draw is short only if
          both together are too few.
      - when: {top_rank: K}
        text: A centre pile that reaches the king is at once shuffled into the draw pile.
    settled:
      - basis: implied
        text: A play that wins ends the game before a pile is cleared or a hand is refilled.
      - basis: convention
        text: >-
          A pile completed with the last hand card leaves the centre before the new hand is drawn, and may be
          drawn from.

  sm.shuffle:
    keywords: random, fair, mix, bias, shuffle before the deal
    basis: implied
    text: Deals and draws are uniformly random.
    source: >-
      Section 8 (completing a pile) has the draw pile shuffled. Section 2 (dealing) is silent on shuffling.
    plain:
      - text: Shuffle the cards well.

  sm.win:
    keywords: >-
      goal, object, aim, point of the game, trying to do, last stock card, stock is gone, go out, cards left
      in hand or discards, empty my hand to win, when does the game end, score, win condition, terminal
      state
    core: true
    basis: stated
    text: The first player to empty their stock wins at once. Nothing else wins.
    source: Section 3 (the aim), and again section 9 (the winner). Neither offers another way to win.
    wording:
      - when: {blocked_winner: smaller-stock}
        unless: {players: 2}
        text: >-
          The first player to empty their stock wins at once. A blocked game goes to the player with the
          smallest stock, and to nobody if several have it. Nothing else wins.
      - when: {blocked_winner: smaller-stock}
        text: >-
          The first player to empty their stock wins at once. A blocked game goes to the player with the
          smaller stock, and to nobody if the stocks are equal. Nothing else wins.
    plain:
      - text: Be the first to play every card of your stock, the pile that you are dealt. That wins at once.

  sm.exhaustion:
    keywords: >-
      draw pile runs out, deck empty, no cards left to draw, not enough to draw, both stuck, nobody can
      move, stalemate, deadlock, tie, pass, skip
    basis: convention
    bound_by: short_draw
    text: >-
      A draw takes what there is when the draw pile runs short, and a player passes only with no hand
      card that may be played or discarded. When all {players} players have passed in a row, the game ends, blocked.
    source: >-
      Silent. The draw pile never runs out in the source. Section 5 (the end of a turn) ends every turn with a
      discard.
    wording:
      - when: {short_draw: block}
        text: >-
          The game ends, blocked, as soon as a draw cannot be made in full, and a player passes only with
          no hand card that may be played or discarded.
      - when: {short_draw: block, discard_wild: false}
        add: It also ends when all {players} players have passed in a row.
      - when: {blocked_winner: nobody}
        add: Nobody wins a blocked game.
      - when: {blocked_winner: smaller-stock, players: 2}
        add: The smaller stock wins a blocked game, and with equal stocks nobody does.
      - when: {blocked_winner: smaller-stock}
        unless: {players: 2}
        add: The smallest stock wins a blocked game, and nobody does if several players have it.
    settled:
      - basis: stated
        text: A player who holds a card that may be discarded cannot end the turn without a discard.
      - basis: convention
        text: A player with no hand may pass, even with a card on a discard pile that fits.
      - basis: convention
        text: A player with no hand passes, and is not stuck. A pass is a move, never automatic.
      - basis: convention
        text: The state counts accepted passes in a row, and any other accepted move zeroes the count.
    plain:
      - when: {short_draw: block}
        text: If a player must draw more cards than are left, the game ends at once, blocked.
      - text: >-
          If too few cards are left to draw, draw what there is. You pass only if you can neither play from
          your hand nor discard. When everyone has passed in a row, the game ends, blocked.
      - when: {short_draw: block, discard_wild: false}
        add: >-
          You pass only if you can neither play from your hand nor discard. When everyone has passed in a row,
          the game is blocked too.
      - when: {blocked_winner: nobody}
        add: Nobody wins a blocked game.
      - when: {blocked_winner: smaller-stock}
        add: The player with the fewest stock cards wins a blocked game. With a tie for that, nobody does.

  sm.over:
    keywords: after the game ends, one last turn, keep playing after a win
    basis: implied
    text: A finished game accepts no move.
    source: Silent. Section 9 (the winner) implies it.
    plain:
      - text: Play stops as soon as the game is won, even in the middle of a turn.
