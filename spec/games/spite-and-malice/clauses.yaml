# Each clause in plain English. `source` names the section of the Persian article that the rules come from.
format: 1
clauses:
  sm.deck:
    core: true
    text: >-
      No card is ever lost, copied or changed. The deck has {copies} cards of each rank from ace to queen,
      and {wilds} kings. Eight of every rank make two 52-card packs: 104 cards, two of each. In any other
      deck suits are ignored.
    source: >-
      The introduction asks for two players and two full packs. That cards are conserved goes unsaid.
    wording:
      - {when: {without_rank: "2"}, add: The twos are left out.}
      - {when: {without_rank: "3"}, add: The threes are left out.}
      - {when: {without_rank: "4"}, add: The fours are left out.}
      - {when: {without_rank: "5"}, add: The fives are left out.}
      - {when: {without_rank: "6"}, add: The sixes are left out.}
      - {when: {without_rank: "7"}, add: The sevens are left out.}
      - {when: {without_rank: "8"}, add: The eights are left out.}
      - {when: {without_rank: "9"}, add: The nines are left out.}
      - {when: {without_rank: "10"}, add: The tens are left out.}
      - {when: {without_rank: J}, add: The jacks are left out.}

  sm.deal:
    core: true
    text: >-
      Each of the {players} players gets a stock of {stock_size} cards. Its top card is face up. The other cards
      are the draw pile. The centre and the discard piles start empty.
    source: The section on dealing gives the sizes of the stocks and of the draw pile, and the upturned card.

  sm.starter:
    text: The player whose stock shows the higher rank starts. An ace ranks below a two.
    source: >-
      The section on play opens with this. It gives no order of ranks for the purpose, and is silent on ties.
    wording:
      - when: {starter: any}
        text: Either player may start.
      - when: {ace_rank: high}
        text: The player whose stock shows the higher rank starts. An ace ranks above a king.
    settled:
      - With equal stock cards either player may start. The reference tosses a coin.

  sm.turn:
    core: true
    text: Only the player on turn moves. A play keeps the turn.
    source: >-
      The sections on play and on the next player's turn have the players alternate, with several plays
      in one turn.
    settled:
      - Nobody plays to or from the other player's piles. No move can say it, so it is not tested.

  sm.draw:
    core: true
    text: >-
      A turn begins by drawing until the hand holds {hand_size} cards. The second player holds none until
      their first turn.
    source: >-
      The sections on play and on the next player's turn cover each player's first draw. The section on
      later turns covers topping up, with an example.
    wording:
      - when: {first_hand: at-deal}
        text: >-
          A turn begins by drawing until the hand holds {hand_size} cards. Every player gets a full hand
          with the deal.
      - when: {refill: turn-end}
        add: A player also draws to a full hand straight after any discard, before the next player draws.

  sm.hidden:
    text: A player cannot see the other hand, the draw pile, or a stock below its top card.
    source: >-
      The section on dealing lays the stocks and the draw pile face down. The section on play makes
      the hand secret.
    settled:
      - Discard piles, completed piles that wait aside, and the size of every pile are public.
      - A player's own buried stock is hidden from them too.

  sm.open:
    core: true
    text: Only an ace or a king starts a centre pile.
    source: The section on the aim names both ways to start a pile, and the section on play repeats them.

  sm.build:
    core: true
    text: A centre pile grows by one rank at a time, ace to queen, in any suits.
    source: >-
      The section on the aim lists the sequence. It is silent on suits, but the worked example in the
      section on play mixes them.
    wording:
      - {when: {without_rank: "2"}, add: "There is no two, so a three follows the ace."}
      - {when: {without_rank: "3"}, add: "There is no three, so a four follows the two."}
      - {when: {without_rank: "4"}, add: "There is no four, so a five follows the three."}
      - {when: {without_rank: "5"}, add: "There is no five, so a six follows the four."}
      - {when: {without_rank: "6"}, add: "There is no six, so a seven follows the five."}
      - {when: {without_rank: "7"}, add: "There is no seven, so an eight follows the six."}
      - {when: {without_rank: "8"}, add: "There is no eight, so a nine follows the seven."}
      - {when: {without_rank: "9"}, add: "There is no nine, so a ten follows the eight."}
      - {when: {without_rank: "10"}, add: "There is no ten, so a jack follows the nine."}
      - {when: {without_rank: J}, add: "There is no jack, so a queen follows the ten."}

  sm.wild:
    text: A king stands for whatever rank its pile needs, and stays a king.
    source: >-
      The section on the aim ends by letting the king replace every rank. It is silent on what the king
      is once its pile is shuffled away.

  sm.centre-limit:
    text: There are at most {centre_piles} centre piles.
    source: The section on the aim sets the limit at four.

  sm.hand:
    core: true
    text: A player may play any card of their own hand to the centre.
    source: The section on play and its worked example, and again the section on the next player's turn.

  sm.stock:
    core: true
    text: A player may play the top card of their own stock to the centre. That shows the next card.
    source: The section on the next player's turn covers both the play and turning up the card below.

  sm.stock-opens:
    text: A stock card cannot start a centre pile.
    source: The first point of the closing review of the rules. The earlier sections do not mention it.
    wording:
      - when: {stock_opens: true}
        text: An ace or a king from the stock may start a centre pile.
    settled:
      - A stock king may go on a pile that has been started.

  sm.discard-top:
    text: >-
      Only the top card of a discard pile can be played. A player may play it to the centre from any of
      their own discard piles.
    source: The second point of the closing review, which also rules out buried cards.

  sm.discard-opens:
    text: A card from a discard pile cannot start a centre pile.
    source: The third point of the closing review.
    wording:
      - when: {discard_opens: true}
        text: An ace or a king from a discard pile may start a centre pile.

  sm.must-play:
    text: >-
      A player cannot end the turn while a hand card or the stock's top card can be played. Playing from a
      discard pile is never a duty.
    source: >-
      Three passages have a player play all that they can: one in the section on play, and two in the
      section on the next player's turn. Starting a pile is only ever put as a permission, and none of the
      three names the discard piles.
    wording:
      - when: {must_play: false}
        text: A player may end the turn while a card could still be played.
    settled:
      - >-
        Under must_play a card can be played if any centre play of it is legal, starting a pile included.
        So a king is never discarded, and a playable stock card forbids a pass.

  sm.discard:
    core: true
    text: >-
      Discarding one hand card ends the turn. The card goes on a discard pile of the player's own, which
      the player chooses.
    source: >-
      The section on the end of a turn, and the worked example before it. It is silent on which pile takes
      the card.
    settled:
      - A discard may go on an existing pile while there is still room for a new one.
      - Any hand card may be discarded, as far as must_play allows.

  sm.discard-limit:
    text: A player has at most {discard_piles} discard piles. They may be of any size and content.
    source: >-
      The section on the end of a turn sets the limit at four. The second point of the closing review
      repeats it, and frees size and colour.

  sm.empty-hand:
    text: A player whose hand runs out before the discard draws {hand_size} cards and goes on.
    source: The last point of the closing review, which speaks only of a full hand played out.
    settled:
      - A shorter hand that runs out is refilled too.
      - >-
        A player on turn with an empty hand draws as soon as there is something to draw, even if a stock
        card completed the pile. A short hand that is not empty waits for the next turn.
      - Discarding the last hand card ends the turn, and this clause does not apply.

  sm.complete:
    text: A centre pile that reaches the queen is at once shuffled into the draw pile.
    source: The section on completing a pile, which gives the shuffling to the player who is not on turn.
    wording:
      - when: {recycle: when-empty}
        text: >-
          A centre pile that reaches the queen is at once set aside. The cards set aside become the draw
          pile when a card is needed and none is left, also in the middle of a draw. A draw is short only
          if both together are too few.
    settled:
      - >-
        After a play the order is the win, then a completed pile, then an empty hand. So a pile completed
        with the last hand card has left the centre before the new hand is drawn, and may be drawn from.

  sm.shuffle:
    text: Deals and draws are uniformly random.
    source: >-
      The section on completing a pile has the draw pile shuffled. The section on dealing is silent on
      shuffling.

  sm.win:
    core: true
    text: The first player to empty their stock wins at once. Nothing else wins.
    source: The section on the aim, and again the section on the winner. Neither offers another way to win.
    wording:
      - when: {blocked_winner: smaller-stock}
        text: >-
          The first player to empty their stock wins at once. A blocked game goes to the player with the
          smaller stock, and to nobody if the stocks are equal. Nothing else wins.

  sm.exhaustion:
    basis: convention
    bound_by: short_draw
    text: >-
      When the draw pile runs short, a player draws what there is. A player with no hand ends the turn by
      passing, and nobody else may pass. Once every player has passed, with no other move between, the game
      ends, blocked.
    source: Silent. The draw pile never runs out in the source.
    wording:
      - when: {short_draw: block}
        text: The game ends, blocked, as soon as a draw cannot be made in full. A player with a hand cannot pass.
      - when: {blocked_winner: nobody}
        add: Nobody wins a blocked game.
      - when: {blocked_winner: smaller-stock}
        add: The smallest stock wins a blocked game, and if several are smallest nobody does.
    settled:
      - A pass is a move, never automatic.
      - The state counts accepted passes in a row, and any other accepted move zeroes the count.

  sm.over:
    text: A finished game accepts no move.
    source: Silent. The section on the winner implies it.
