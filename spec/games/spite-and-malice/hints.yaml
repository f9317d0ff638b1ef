# What guides the search for faults. No rule of the game is here.
format: 1

# What a position needs, beside the invariants, before an engine is put into it.
positions:
  - {clause: sm.win, that: 'all(0 < len(players[seat].stock) <= stock_size for seat in seats)'}
  - clause: sm.draw
    that: >-
      all(len(players[seat].hand) < hand_size for seat in seats if seat != turn)
      or first_hand == 'at-deal' or refill == 'turn-end'
    edited: true
  - {clause: sm.empty-hand, that: "players[turn].hand or (nothing_to_draw and short_draw == 'play-on')"}
  - {clause: sm.complete, that: "not aside or recycle != 'at-once'"}
  - {clause: sm.exhaustion, that: passes < len(seats)}
  - clause: sm.exhaustion
    that: >-
      passes == 0 or (nothing_to_draw and short_draw == 'play-on'
                      and not any(players[(turn - 1 - back) % len(seats)].hand for back in range(passes)))
    edited: true
  - clause: sm.wild
    when: wild_not
    that: not any(wild(card) and rank in wild_not for pile in centre for card, rank in pairs(pile, sequence))
  - clause: sm.discard
    when: not discard_wild
    that: all(discardable(card) for seat in seats for card in flat(players[seat].discards))

policies:
  greedy:
    about: Plays the stock when it can, then anything that fits, and discards high cards first.
    prefer:
      play_stock: 100
      play_hand: 50
      play_discard: 40
      discard: -50 if wild(card) else index(sequence, card.rank) if card.rank in sequence else 0
  race:
    about: Both players build toward the stock cards, and give up a deal that nobody can win.
    give_up: >-
      not stock_opens and all(any(card.rank == 'A' for card in players[seat].stock) for seat in seats)
    prefer:
      play_stock: 100
      play_hand: &toward >-
        15 if any(top(players[seat].stock).rank == sequence[len(centre[to])] for seat in seats) and centre[to]
        else 40 if wild(card) else 50
      play_discard: *toward
      discard: -50 if wild(card) else 20 - min(len(me.discards[to]), 10)
  hoard:
    about: Discards whenever it may, until nothing is left to draw.
    prefer: {discard: 50, pass: 50, play_hand: 20, play_stock: 10, play_discard: -20}
  siege:
    about: Runs the draw pile out, then lives on the discard piles.
    prefer:
      discard: 50
      pass: 20
      play_hand: 20 if len(centre[to]) < len(sequence) - 1 else 5
      play_stock: 25 if not me.hand else 0
      play_discard: 22 if not me.hand else -20
  brink:
    about: Keeps the draw pile short, and completes piles when it is.
    prefer:
      discard: 30 if len(draw) > hand_size else 0
      play_hand: 20 + len(centre[to])
      play_stock: 20
      play_discard: 0 if len(draw) > hand_size else 20 + len(centre[to])
