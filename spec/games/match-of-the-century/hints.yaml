# What guides the search for faults. No rule of the game is here.
format: 1

names:
  foes(file): '[piece for piece in board[file] if piece and not own(piece)]'
  facing: >-
    any(board[file][there] and not own(board[file][there]) for there in range(rows)
        if (there - row) * ahead(player) > 0)
  suited(symbol): sum(card.symbol == symbol for card in me.hand)
  depth: (row - first_row(player)) * ahead(player)
  king_depth(seat): >-
    sum((there - first_row(seat)) * ahead(seat) for line in board for there in range(rows) if line[there] == king(seat))
  leading: "fielded == ['K']"
  leads_off: "not flat(board) and card.symbol == 'K' and suited('K') >= sum(held.symbol == 'K' for held in other.hand)"
  walled: rows > 6 and press_on
  walling: walled and not leading and not me.lost and foes(file) and card.symbol != 'K'

# What a position needs, beside the invariants, before an engine is put into it.
positions:
  - {clause: mc.attack, that: attack == None, edited: true}
  - {clause: mc.attack, that: "(attack == None) == (phase in ['action', 'trim'])"}
  - clause: mc.attack
    that: >-
      attack == None or (attack.piece in players[owner(attack.piece)].reserve if attack.from == None
                         else board[attack.file][attack.from] == attack.piece)
  - {clause: mc.attack, that: "attack == None or (attacked.side != attack.piece.side and (attacked or phase == 'press'))"}
  - {clause: mc.press, that: "phase != 'press' or press_on"}
  - {clause: mc.fight, that: "all(not players[seat].lost or lost_pieces == 'out' for seat in seats)"}
  - {clause: mc.king-lost, that: 'all(king(seat) not in players[seat].lost for seat in seats)'}
  - {clause: mc.king, that: "all(king(seat) not in players[seat].scored or (last_row == 'exit' and king_exits) for seat in seats)"}
  - {clause: mc.retire, that: "all(not players[seat].scored or scored_pieces != 'reserve' for seat in seats)"}
  - clause: mc.last-row
    that: >-
      all(line[far_row(seat)].side != sides[seat] or last_row == 'wait'
          or (line[far_row(seat)].symbol == 'K' and not king_exits) for line in board for seat in seats)
  - {clause: mc.target, that: 'all(earned(seat) <= players[seat].score < target for seat in seats)'}
  - clause: mc.target
    that: all(players[seat].score == earned(seat) or scored_pieces != 'out' for seat in seats)
    doubtful: [score]
  - {clause: mc.exhaustion, that: draw or empty_deck != 'end' or end_at == 'turn-end'}
  - {clause: mc.draw, that: "all(len(players[seat].hand) == 5 for seat in seats) or options.draw != 'replace'"}
  - clause: mc.enter
    that: len(distinct(flat(board))) == len(flat(board)) or not one_of_type
  - {clause: mc.specials, that: 'all(len(players[seat].specials) <= 2 for seat in seats)'}
  - clause: mc.draw
    that: >-
      phase != 'action' or len(players[turn].hand) >= (5 if refills else 1 if draws_each_turn else 0)
  - {clause: mc.hand-limit, that: "len(players[1 - turn].hand) <= most_cards or (options.draw == 'each-turn-end' and trim_at == 'turn-start')"}
  - clause: mc.hand-limit
    that: (phase == 'trim') == (len(players[turn].hand) > most_cards) or (phase == 'action' and trim_at == 'turn-end' and draws_each_turn)
  - clause: mc.draw
    that: >-
      phase != 'action' or options.draw not in ['refill-turn-end', 'refill-both', 'each-turn-end']
      or len(players[1 - turn].hand) >= (1 if hands_grow else 5)
  - {clause: mc.pass, that: "passes == 0 or (not players[1 - turn].hand and options.draw == 'never')"}
  - {clause: mc.attack, that: "attack == None or (owner(attack.piece) == turn) == (phase == 'press')"}

unreachable:
  mc.hand-limit: {when: not hands_grow, because: no hand grows past five cards}
  mc.pass: {when: "options.draw not in ['never', 'each-turn-end']", because: the player on turn always holds a card}
  mc.target:
    when: scored_pieces == 'out' and sum(values[symbol] for symbol in army) - (0 if king_exits else 10) < target
    because: the army is worth less than the target

policies:
  fight:
    about: Brings a piece into the other's file, collects its cards and attacks.
    prefer:
      enter: >-
        (60 if not fielded else 22 if len(me.hand) > 4 else -20) + 8 * suited(card.symbol)
        + (0 if foes(file) or not flat(board) else -70)
      advance: 55 if facing and suited(card.symbol) > 1 else 33 if facing else -10
      surprise: 50 if facing else -10
      exchange: &collect 30 if card.symbol not in fielded else -30
      retire: -40
      press: 6
  score:
    about: Enters pieces and retires them, and never seeks a fight.
    prefer:
      enter: 20 + value(entering) if card.symbol != 'K' else 15
      retire: 50
      advance: 30 if here.symbol != 'K' else -10
      surprise: 30 if here.symbol != 'K' else -10
      exchange: 5
  duel:
    about: Fights with the kings, and answers an attack with equal power.
    prefer:
      enter: >-
        (70 if card.symbol == 'K' and (foes(file) or not flat(board)) else -20)
      advance: >-
        (65 if any(held.symbol == 'K' and card.number - held.number in [0, solid_bonus] for held in other.hand)
         else 5) if board[file][row + ahead(player)] else 55 if facing and suited('K') > 1 else -10
      surprise: 60 if facing and not board[file][row + 2 * ahead(player)] else -10
      exchange: 30 if card.symbol != 'K' and len(draw) > 1 else -30
      retire: -40
      defend: 20 if strength(card, attacked) + (solid_bonus if solid else 0) == attack.power else 0
  crowd:
    about: Both players fill one file, so that pieces block, jump and press on into each other.
    prefer:
      enter: 45 if file == 0 else -20
      advance: 35 if board[file][row + ahead(player)] else 40
      surprise: 45 if board[file][row + ahead(player)] or board[file][row + 2 * ahead(player)] else 25
      exchange: *collect
      retire: -40
      press: 8
  march:
    about: Player 0 saves up cards for one piece and runs for the far row, where player 1 waits.
    prefer:
      enter: >-
        (60 + 8 * suited(card.symbol) if not fielded else -20) if player == 0 else
        (60 if foes(file) and not fielded else 40 if not foes(file) else -20)
      advance: 55 if player == 0 else 45 if row == rows - 1 or not facing else -20
      surprise: 50 if player == 0 or not facing else -20
      exchange: 30 if card.symbol not in fielded else -30
      retire: 35 if (player == 1 and not facing) or row == far_row(player) else -40
      defend: -card.number
      press: 20
  wall:
    about: Player 1 lines pieces up before a strong piece of player 0, which wins and presses on into the next.
    prefer:
      enter: >-
        (50 + 2 * value(entering) if not fielded and (suited(card.symbol) > rows - 5 or len(draw) < 12) else -20)
        if player == 0 else 60 if foes(file) and card.symbol != 'K' else -20
      advance: >-
        (45 + card.number if board[file][row + ahead(player)] else 55) if player == 0
        else 58 if row == rows - 1 and len(fielded) < 2 else -20
      surprise: >-
        (70 if board[file][row + 2 * ahead(player)] else 10) if player == 0 else 57 if len(fielded) < 2 else -20
      exchange: >-
        30 - 25 * (card.symbol in fielded) if fielded or player == 1 else 40 - 10 * suited(card.symbol)
      retire: -40
      defend: 10 * solid - card.number
      press: 20
  run:
    about: Each player runs one piece up a free file.
    prefer:
      enter: 60 + 8 * suited(card.symbol) if not fielded and not foes(file) else -20
      advance: 55
      surprise: 45
      exchange: *collect
      retire: 32 if row == far_row(player) else -40
  edge:
    about: >-
      A king goes to the far row with a card to spare. Five cards take it there only if it presses on
      through two pieces, which the other player sets in its way.
    goal: >-
      (suited('K') and any(line[far_row(player)] == king(player) for line in board))
      or king(player) in me.scored
    prefer:
      enter: 80 if leads_off else 60 if walling and len(fielded) < 2 and (suited(card.symbol) > 1) == any(fielded) else -60
      advance: >-
        (55 if not walled or depth != rows - 5 or 'surprise' not in me.specials else -30) if leading
        else 70 if depth == 0 and len(fielded) == 2 else -60
      surprise: >-
        (70 if not walled or (depth == rows - 5 and board[file][row + 3 * ahead(player)]) else -25) if leading
        else 70 if len(fielded) == 1 else -60
      exchange: >-
        -15 if card.symbol == 'K' and (leading or not flat(board))
        else 40 if card.symbol == 'K' else 0 if card.symbol in fielded[:1] else 40 - 10 * suited(card.symbol)
      retire: -80
      defend: -card.number - 20 * solid
      press: 20
  brink:
    about: >-
      A king goes to the last row but one and keeps its surprise attack. The other player's second piece
      comes at the last moment, since a player with no cards must retire one.
    goal: >-
      'surprise' in me.specials and any(line[far_row(player) - ahead(player)] == king(player) for line in board)
    prefer:
      enter: >-
        80 if leads_off else -60 if not walling
        else 50 + 10 * suited(card.symbol) + 10 * (card.symbol == 'P') if not fielded and suited(card.symbol) > 1
        else 60 if len(fielded) == 1 and board[file][first_row(player) + 3 * ahead(player)] and king_depth(next(player)) >= rows - 6
        else -60
      advance: >-
        (55 if not walled or depth < rows - 7 or len(me.hand) == suited('K') or len(draw) < 8
         or (options.draw != 'never' and (depth != rows - 5 or len(foes(file)) > 1)) else -30) if leading
        else 70 if depth < 3 and len(fielded) == 1 else -60
      surprise: 70 if depth == 0 and len(fielded) == 2 else -90
      exchange: >-
        -15 if card.symbol == 'K' and (leading or not flat(board))
        else 40 if card.symbol == 'K' else 0 if card.symbol in fielded else 40 - 10 * suited(card.symbol)
      retire: -80
      defend: -card.number - 20 * solid
      press: 20
  cycle:
    about: Exchanges until the draw pile runs out, with a few pieces on the board.
    prefer:
      enter: 25 if len(me.hand) > 3 else -20
      exchange: 28
      retire: 20
