# Each clause in plain English, with its basis and its place in the source.
format: 1
source:
  title: آموزش بازی مچ آو د سنچری
  language: Persian
  about: >-
    A tutorial with a list of components, a paragraph on set-up, nine numbered steps, and closing reference
    rules.
  notice: These are not the rules of the published board game Match of the Century.

sheet:
  The aim: [mc.king-lost]
  Setting up: [mc.pieces, mc.cards, mc.shuffle, mc.setup, mc.hidden]
  A turn:
    [mc.turn, mc.draw, mc.hand-limit, mc.enter, mc.advance, mc.exchange, mc.retire, mc.blocked, mc.last-row,
     mc.king]
  Fights: [mc.attack, mc.defend, mc.fight, mc.press]
  Special cards: [mc.surprise, mc.solid, mc.specials]
  The end: [mc.target, mc.exhaustion, mc.pass, mc.points, mc.over]

clauses:
  mc.pieces:
    keywords: >-
      army, how many chess pieces, which pieces, how many pawns, worth, value, how many points for a queen,
      a rook, a castle, a bishop, a knight or a pawn, worth more, components in the box, kinds of pieces,
      how much for a queen, table of points,
      how many points for retiring one of my pieces
    core: true
    basis: implied
    text: >-
      No piece is ever lost track of, copied or changed. Each player has eight pieces, of all six types, with
      one king. The source does not list them: this army is {army}. A pawn is worth 1, a knight or a bishop 3, a rook 5, a queen 9 and a king 10.
    source: >-
      The list of components gives eight pieces a side and names the six types, but not how many there are of
      each. Step 7 gives the values.
    plain:
      - text: >-
          Each player takes eight chess pieces. The source does not say which, so take these: {army}. A pawn (P) is worth 1, a knight (N) or a bishop (B) 3,
          a rook (R) 5, a queen (Q) 9 and a king (K) 10.

  mc.cards:
    keywords: >-
      deck, how many event cards, how many cards in the deck, symbol, picture or icon on a card, how high
      the numbers go, types of card, components in the box, what is printed on a card, range of numbers, how
      many special cards in total
    core: true
    basis: implied
    text: >-
      No card is ever lost, copied or changed. There are four special cards and about fifty event cards, each
      with a piece symbol and a number from 1 to 6. The source does not list them: this deck is {deck}.
    source: >-
      The list of components gives the counts, only roughly for event cards. Step 2 says what a card shows.
      Nothing says how often each card occurs.
    plain:
      - text: >-
          Each event card shows the symbol of a piece and a number. The source does not list the cards, so this deck is made up: {deck}.

  mc.setup:
    keywords: >-
      set up, board size, who goes first, how many cards to start with, dealt, opening hand, how many
      special cards each, where do pieces begin, starting score, marker, character cards, Fischer, Spassky,
      white or black, how many players, solo
    core: true
    basis: stated
    text: >-
      The game starts with an empty board, all pieces in reserve and no score. Each player has a character,
      five event cards and two specials. The source gives no size for the board: this one has {files} files and
      {rows} rows.
    source: >-
      The paragraph on set-up, and step 1, which makes the opening hand of the five event cards and the
      character. Both are silent on the size of the board and on who starts.
    settled:
      - basis: implied
        text: Either player may start.
      - basis: stated
        text: >-
          One player is Fischer and the other Spassky. The state calls them 0 and 1, and their pieces white
          and black.
      - basis: implied
        text: A character card belongs to the opening hand, but no rule uses it, so it is not in the state.
      - basis: implied
        text: >-
          Each player's two specials are any two of the surprise attack and the solid defence. The reference
          gives one of each.
    plain:
      - text: >-
          The source gives no size for the board, so make it {files} wide and {rows} long. It starts empty. Your first row is the one nearest you.
          Keep your pieces beside it, in reserve. Each player takes a character, Fischer or Spassky, five
          event cards, and two special cards: a surprise attack and a solid defence. Either player may start.

  mc.turn:
    keywords: >-
      what can I do on my turn, options, choices, how many actions, two cards or more in a turn, move twice,
      move and retire in one turn, count as my action, out of turn, alternate, when does the turn switch to
      the other player, still move after another action
    core: true
    basis: stated
    text: >-
      Only the player who has the decision moves, with a move of the current phase. A turn is one action. When
      it is resolved, the other player's turn begins.
    source: >-
      Step 3 lists the actions and allows one a turn. It excepts the special cards from the ordinary play of a
      card, and leaves them to rules of their own. Step 5 gives the defender a decision within the turn.
    settled:
      - basis: stated
        text: A special card is not played as an event card is. It has its own rule.
      - basis: implied
        text: >-
          Within one move the order is a played card's replacement, the fight, a lost king, the last row, the
          target, pressing on, the next turn's draw, the empty deck, the hand limit.
    plain:
      - text: >-
          Take turns. On your turn do one thing: bring on a piece, move a piece, exchange a card, retire a
          piece, or make a surprise attack.

  mc.hidden:
    keywords: >-
      see, look, secret, private, show my hand, deck face up or face down, look through the discard pile
    basis: implied
    text: A player cannot see the other player's event cards or the draw pile.
    source: >-
      The set-up lays the event cards face down. That hands are secret is only implied, by the attacker
      revealing a card in step 5.
    settled:
      - basis: implied
        text: A view may show or hide the specials and the discards.
    plain:
      - text: Keep your event cards to yourself. Nobody may look at the draw pile.

  mc.enter:
    keywords: >-
      bring on, get a piece onto the board, place, deploy, summon, new piece, which square does it come in
      on, start square, back row, home row, reserve, a second of the same type
    core: true
    basis: stated
    text: >-
      An event card brings a reserve piece with its symbol onto the board. The card comes from the hand and is
      discarded. The piece goes to any square of its owner's first row.
    source: >-
      Steps 2 and 4. They are silent on the file, and on where the played card goes. Step 2 has a card move a
      piece of its type that is already in play, and may mean that it cannot enter another.
    wording:
      - when: {one_of_type: true}
        text: >-
          An event card brings a reserve piece with its symbol onto the board, unless its owner has one of
          that type there. The card comes from the hand and is discarded. The piece goes to any square of its
          owner's first row.
      - when: {one_of_type: false}
        add: Another piece of its type may be on the board already.
    settled:
      - basis: convention
        text: >-
          The source's start square is any square of the first row. An engine may allow fewer, and none only
          while a piece stands on that row.

  mc.advance:
    keywords: >-
      move a piece, forward, sideways, backward, retreat, diagonal, chess moves, knight or horse in an L,
      how far, how many squares or spaces, move by the number, card must match the piece, another piece's
      card, how far does a piece go, piece already on the board, use a card to move another type, move back
    core: true
    basis: stated
    text: >-
      An event card moves an own piece with its symbol one square straight ahead. The card comes from the hand
      and is discarded.
    source: Steps 2 and 4, of which the latter rules out other directions. The reference rules fix the distance.
    plain:
      - text: >-
          To move, discard an event card and move one of your pieces with its symbol one square straight
          ahead.

  mc.blocked:
    keywords: >-
      share a square, same square, my own piece in front or in the way, friendly piece, hop over, attack my
      own piece, edge
    basis: implied
    text: No piece moves onto a piece of its own side, or off the board.
    source: Silent. Step 5 deals only with a square that the enemy holds.
    settled:
      - basis: convention
        text: A surprise attack cannot overshoot the far row, so it is illegal from the last two rows.

  mc.exchange:
    keywords: swap, trade, discard and draw, throw away, bad hand, fresh card
    core: true
    basis: stated
    text: A player may discard an event card and draw one.
    source: The second action of step 3. Step 9 has an example.
    wording:
      - when: {empty_deck: end-on-need}
        add: With nothing to draw the exchange is legal, and ends the game.
    plain:
      - text: To exchange, discard an event card and draw one.
      - when: {empty_deck: end-on-need}
        add: You may do so with nothing left to draw, which ends the game.

  mc.retire:
    keywords: >-
      take off the board, cash in, bank, withdraw, remove my piece, halfway, from any square, how to score,
      bring a scored piece back, score points, retire an opponent's piece
    basis: stated
    text: A player may take an own piece off the board and score its value. The piece is then out of the game.
    source: >-
      The third action of step 3. Step 7 speaks first of a piece on the far row and then widens it to any
      piece. Step 4 has a scoring piece leave the game, though step 8 then sets a target that one army cannot
      reach.
    wording:
      - when: {retire: far-row, scored_pieces: reserve}
        text: >-
          A player may take an own piece off the far row and score its value. The piece goes straight back to
          the reserve.
      - when: {retire: far-row, scored_pieces: reserve-if-retired}
        text: >-
          A player may take an own piece off the far row and score its value. The piece goes straight back to
          the reserve.
      - when: {scored_pieces: reserve-if-retired}
        text: >-
          A player may take an own piece off the board and score its value. The piece goes straight back to
          the reserve.
      - when: {retire: far-row}
        text: >-
          A player may take an own piece off the far row and score its value. The piece is then out of the
          game.
      - when: {scored_pieces: reserve}
        text: >-
          A player may take an own piece off the board and score its value. The piece goes straight back to
          the reserve.
    settled:
      - basis: stated
        text: A piece of any type but the king may be retired.
    plain:
      - add: This is called retiring it.

  mc.king:
    keywords: retire or cash in the king, king reaches the far side, score the king
    basis: stated
    text: A king cannot be retired, and does not leave by the last row.
    source: >-
      The reference rules bar retiring the king before the end. Step 4 makes no exception for it at the last
      row, and step 7 gives it a value.
    wording:
      - when: {king_exits: true, last_row: exit}
        text: A king cannot be retired, but leaves by the last row. It then scores 10, and is not lost.
      - when: {king_exits: true}
        text: A king cannot be retired. It could leave by the last row, but pieces wait there, so it stays.

  mc.last-row:
    keywords: >-
      far side, far end, end of the board, promotion, turn into a queen, reaches the other side, all the way
      across, opponent's back row
    basis: stated
    text: A piece other than the king leaves the board on the far row, and scores its value.
    source: >-
      At odds with itself. In step 4 the piece leaves and scores on arrival. In step 7 its owner spends a turn
      to take it from there.
    wording:
      - when: {last_row: wait}
        text: A piece on the far row stays there until it is retired.
      - when: {king_exits: true}
        text: Any piece that stands on the far row leaves the board and scores its value.
      - when: {scored_pieces: reserve}
        add: A piece that scores goes straight back to the reserve.

  mc.attack:
    keywords: >-
      start a fight, how to attack, occupied square, next to, adjacent, power, strength, what the number on
      a card means, card number or piece value, land on an enemy piece, move into the opponent's square, how
      strong is the attacker
    basis: stated
    text: Moving or entering onto an enemy piece starts a fight. The attacker's power is the number of the card.
    source: >-
      At odds with itself on power. Steps 2, 4 and 5 take it from the card, and the reference rules list a
      power for each piece. Step 5 says when a fight starts.
    wording:
      - when: {power: piece}
        text: >-
          Moving or entering onto an enemy piece starts a fight. Each side's power is the value of its own
          piece, and cards only permit.
      - when: {power: sum}
        text: >-
          Moving or entering onto an enemy piece starts a fight. Each side's power is the number of its card
          plus the value of its own piece.
    plain:
      - text: Moving or bringing a piece onto an enemy piece starts a fight.

  mc.defend:
    keywords: >-
      being attacked, no card to defend with, must I defend, refuse to defend, save my card, block, respond,
      matching symbol, which card defends, two cards in defence
    basis: stated
    text: >-
      The defender must answer with an event card of the attacked piece's symbol. The card is discarded. Only
      a defender who has none yields.
    source: >-
      Step 5 and the reference rules both demand a card with a matching symbol, and neither says whose piece
      it must match. Step 5 alone also accepts a suitable symbol, and does not say which those are.
    wording:
      - when: {defence_symbol: attacker}
        text: >-
          The defender must answer with an event card of the attacking piece's symbol. The card is discarded.
          Only a defender who has none yields.
      - when: {defence_symbol: either}
        text: >-
          The defender must answer with an event card of either piece's symbol. The card is discarded. Only a
          defender who has neither yields.
    settled:
      - basis: convention
        text: A forced yield is still a move. The defender is always asked, even with no card to answer.
      - basis: implied
        unless: {power: card}
        text: >-
          Under power=piece and power=sum the defender's value is that of the attacked piece, whatever the
          card's symbol.

  mc.fight:
    keywords: >-
      attacker and defender tie, both played the same number, who wins a fight, higher or lower number,
      capture, take a piece, pawn beats a queen, attacker loses, bounce back, points for a capture, captured
      piece comes back, stronger, defender's card is higher, attacker's card is higher
    basis: stated
    text: >-
      The weaker piece is lost, and at equal power both are. A piece whose owner yields is lost. A winning
      attacker takes the square, and a winning defender stays.
    source: >-
      Step 5 gives the three outcomes and the case of no card. The reference rules repeat all but the
      defender's win.
    wording:
      - when: {power: card}
        add: Each side's power is the number of its card.
      - when: {power: piece}
        add: Each side's power is the value of its own piece.
      - when: {power: sum}
        add: Each side's power is the number of its card plus the value of its own piece.
      - when: {lost_pieces: reserve}
        add: A lost piece goes back to the reserve.
    settled:
      - basis: implied
        text: An entering attacker that loses or ties goes from the reserve to the lost pieces.
    plain:
      - when: {lost_pieces: out}
        add: A piece that is lost is out of the game.

  mc.press:
    keywords: keep moving, continue after a win, extra or leftover power, second attack, chain, push on
    basis: stated
    text: >-
      A winning attacker may go one square further with the power that it has to spare. That can start another
      fight.
    source: >-
      Step 5 and the reference rules let a winner with power left over continue. Neither says how far, or
      whether that means more than taking the square.
    wording:
      - when: {press_on: false}
        text: A winning attacker takes the square and goes no further.
      - when: {press_on: true}
        unless: {press_margin: 1}
        add: It needs {press_margin} to spare.
    settled:
      - basis: convention
        when: {press_on: true}
        text: >-
          Spare power is attack minus defence, and the whole attack after a yield. Nothing is added to it when
          the piece presses on.
      - basis: convention
        when: {press_on: true}
        text: >-
          The choice is offered after every won fight, a pressed one too, exactly when the piece is still on
          the board and the square ahead exists and is empty or, by the next ruling, holds an enemy.
      - basis: convention
        when: {press_on: true}
        text: Pressing onto an enemy piece starts a second fight.
      - basis: convention
        when: {press_on: true}
        text: Pressing onto an empty square ends the turn, and the last row applies as usual.
    plain:
      - when: {press_on: true}
        add: >-
          Its spare power is its attack less the defence, or the whole attack if the defender yielded. Nothing
          is added to that.

  mc.surprise:
    keywords: special card, two squares, double move, jump
    basis: stated
    text: >-
      The surprise attack moves an own piece on the board two squares ahead. The square passed over must be
      empty.
    source: >-
      Step 6 gives it as an example of a special card, and step 3 sets such cards apart from the ordinary play
      of a card. Both are silent on the square between, on the edge of the board, and on power.
    wording:
      - when: {surprise_jumps: true}
        text: >-
          The surprise attack moves an own piece on the board two squares ahead. It may jump a piece of either
          side.
    settled:
      - basis: convention
        text: The surprise attack is played alone, and needs no event card of the piece's symbol.
      - basis: convention
        text: What it may pass over is the choice of surprise_jumps.
      - basis: convention
        text: It moves exactly two squares, and is not cut short at the edge of the board.
      - basis: convention
        text: It has no number, so it fights with the piece's value under every reading of power.
    plain:
      - add: It needs no event card, cannot go past the far row, and fights with the value of the piece.

  mc.solid:
    keywords: special card, strong defence, bonus, boost
    basis: stated
    text: The solid defence adds {solid_bonus} to the power of a defending card.
    source: Step 6 gives it as an example of a special card, with no number.
    settled:
      - basis: implied
        text: The solid defence is played together with a defending card, never alone.
      - basis: convention
        text: How much it adds is the choice of solid_bonus.
    plain:
      - text: Play the solid defence together with a defending card, to add {solid_bonus} to your power.

  mc.specials:
    keywords: special card, star, reuse, use again, twice, once, get it back
    basis: stated
    text: A special card is used once and never returns.
    source: >-
      Step 6 says that this is usual and has the card thrown away. The reference rules make it absolute, so a
      used special is kept apart from the discards that may be reshuffled.

  mc.draw:
    keywords: replacement, refill, draw after playing, draw every turn, when do I draw, new cards
    basis: stated
    text: After the deal, only an exchange draws a card.
    source: >-
      Step 3 has the only draw after the deal. Nothing replaces a played card, yet the reference rules limit
      the hand.
    wording:
      - when: {draw: refill}
        text: Every turn begins by drawing until the hand holds five event cards. An exchange also draws.
      - when: {draw: each-turn}
        text: >-
          Every turn begins by drawing one card. The first turn does too, so the starter opens with six. An
          exchange also draws.
      - when: {draw: refill-both}
        text: >-
          Every turn ends with both players drawing up to five event cards, its own player first. An exchange
          also draws.
      - when: {draw: refill-turn-end}
        text: Every turn ends with its player drawing up to five event cards. An exchange also draws.
      - when: {draw: each-turn-end}
        text: Every turn ends with its player drawing one card. An exchange also draws.
      - when: {draw: each-later-turn}
        text: Every turn but the game's first begins by drawing one card. An exchange also draws.
      - when: {draw: replace}
        text: >-
          Whoever plays an event card to enter, advance or defend draws one straight after discarding it. If
          that draw ends the game, no piece moves or fights. An exchange also draws.
    settled:
      - basis: convention
        when: {draw: replace}
        text: Where a played card is replaced, it is at once, and not when the fight or the turn ends.

  mc.hand-limit:
    keywords: >-
      maximum, how many cards can I hold, hand size, seven, eight cards, too many, extra cards, discard down
    basis: stated
    text: A player with more than seven event cards drops the excess before acting.
    source: >-
      The reference rules set the limit, and do not say when it applies. Step 1 counts the event cards and the
      character as the opening hand, and not the specials.
    wording:
      - when: {character_counts: true, trim_at: turn-end}
        text: A player with more than six event cards beside the character drops the excess after acting.
      - when: {character_counts: true}
        text: A player with more than six event cards beside the character drops the excess before acting.
      - when: {trim_at: turn-end}
        text: A player with more than seven event cards drops the excess after acting.
    settled:
      - basis: convention
        when: {character_counts: false}
        text: >-
          Only event cards count. The specials are dealt apart from the hand, and no rule plays or discards
          the character.
      - basis: convention
        when: {trim_at: turn-start}
        text: A trim discards one card. At the limit the same player goes on to act, with no new draw.
    plain:
      - when: {character_counts: false, trim_at: turn-start}
        text: If you hold more than seven event cards, discard down to seven before you act.

  mc.shuffle:
    keywords: random, fair, mix, bias
    basis: implied
    text: Deals and draws are uniformly random.
    source: The paragraph on set-up shuffles the event cards. That the shuffle is fair goes unsaid.
    plain:
      - text: Shuffle the event cards and lay them face down as the draw pile.

  mc.king-lost:
    keywords: >-
      capture or take the king, king dies, checkmate, check, instant win, both kings, lose the king while
      ahead on points, ways the game can end, took the king
    basis: stated
    text: A player whose king is lost loses at once.
    source: >-
      The first ending of step 8, which speaks of a king taken by an attack. It is silent on a king that falls
      while attacking, and on two kings falling together.
    settled:
      - basis: convention
        text: A king lost in its own attack is lost all the same.
      - basis: convention
        text: If both kings fall in one fight, the game ends on points.
    plain:
      - text: >-
          Defeat the other king, or have more points when the game ends. You lose at once if your king is
          lost, even in its own attack. If both kings fall together, the game ends on points.

  mc.target:
    keywords: >-
      how many points to win, 100, winning score, what score do we play to, goal, aim, how long is a game,
      number of rounds
    basis: convention
    bound_by: target
    text: The game ends on points when a score reaches {target}.
    source: The second ending of step 8, which offers 100 as the usual figure.
    settled:
      - basis: convention
        text: The player who reaches the target can still lose on points.
      - basis: stated
        text: There is a target. An engine that does not name its own must have ended the game by 1,000 points.

  mc.exhaustion:
    keywords: deck runs out, no cards left, reshuffle the discards
    basis: stated
    text: >-
      The game ends on points when the last card of the draw pile is drawn. It ends before the player acts or
      trims.
    source: >-
      At odds with itself. The third ending of step 8 stops the game, and the last of the reference rules
      reuses the discards.
    wording:
      - when: {empty_deck: reshuffle}
        text: >-
          When a card is needed and none is left, the discards become the draw pile. An exchange discards
          before it draws, so it may draw its own card back.
      - when: {empty_deck: end-on-need}
        text: >-
          The game ends on points when a card must be drawn and none is left. The cards that were left are
          drawn first. Drawing the last card does not end it.
      - when: {end_at: turn-end}
        text: The game ends on points after the turn in which the last card of the draw pile is drawn.
    settled:
      - basis: convention
        when: {empty_deck: reshuffle}
        text: The discards are shuffled when a card is needed, and not as soon as the draw pile is empty.
    plain:
      - when: {empty_deck: end, end_at: draw}
        text: The game ends on points as soon as the last card of the draw pile is drawn.
      - when: {empty_deck: reshuffle}
        text: When you must draw and no card is left, shuffle the discards to make a new draw pile.

  mc.pass:
    keywords: skip my turn, do nothing, stuck, no legal move, no usable card
    basis: convention
    text: >-
      A player passes when no other move is legal, and only then. Two passes in a row end the game on points.
    source: Silent. Step 3 demands an action, and does not foresee a player who has none.
    settled:
      - basis: convention
        text: A forced pass is still a move.
      - basis: stated
        text: A player who has a legal action cannot pass.
    plain:
      - text: You pass only if you can do nothing else. Two passes in a row end the game on points.

  mc.points:
    keywords: >-
      tied or level score, tiebreak, final score, count points, winner at the end, pieces still on the
      board, bonus for a surviving king
    core: true
    basis: stated
    text: >-
      At an end on points the higher total wins. A total is the score, and 10 more for a king on the board.
      That 10 is never part of the score and never counts toward the target.
    source: >-
      Step 8 compares the scores as they stand, while the reference rules let the king be retired at the end.
      Both are silent on ties.
    wording:
      - when: {king_counts: false}
        text: At an end on points the higher score wins. A king on the board adds nothing.
    settled:
      - basis: convention
        text: At equal totals nobody wins.
    plain:
      - when: {king_counts: true}
        text: >-
          When the game ends on points, add 10 to your score if your king is on the board. The higher total
          wins. That 10 does not count toward the {target} that ends the game.
      - text: When the game ends on points, the higher score wins.
      - add: With a tie, nobody wins.

  mc.over:
    keywords: after the game ends
    basis: implied
    text: A finished game accepts no move.
    source: Silent. Steps 3 and 8 imply it.
    plain:
      - text: ''
