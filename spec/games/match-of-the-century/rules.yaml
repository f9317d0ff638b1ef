# Match of the Century. clauses.yaml has each clause in English, rulings.yaml the options.
format: 1
id: match-of-the-century
title: Match of the Century
about: >-
  A lane battle in which cards bring chess pieces onto a board, move them and fight with them. These
  are not the rules of the published board game of the same name.
players: 2

kinds:
  events:
    clause: mc.cards
    rest: draw
    attributes:
      symbol: {values: [K, Q, R, B, N, P]}
      number: {values: [1, 2, 3, 4, 5, 6]}
  special_cards:
    clause: mc.cards
    rest: spent
    attributes:
      name: {values: [surprise, solid]}
  pieces:
    clause: mc.pieces
    rest: reserve
    attributes:
      side: {values: [w, b], red: [b]}
      symbol: {values: [K, Q, R, B, N, P]}

zones:
  board:    {clause: mc.advance, holds: pieces, shape: grid, size: [files, rows]}
  hand:     {clause: mc.draw, holds: events, shape: bag, owner: player, visible: owner}
  specials: {clause: mc.specials, holds: special_cards, shape: bag, owner: player, visible: either}
  reserve:  {clause: mc.enter, holds: pieces, shape: bag, owner: player, implies: {side: [w, b]}}
  scored:   {clause: mc.retire, holds: pieces, shape: bag, owner: player, implies: {side: [w, b]}}
  lost:     {clause: mc.fight, holds: pieces, shape: bag, owner: player, implies: {side: [w, b]}}
  draw:     {clause: mc.draw, holds: events, shape: bag, visible: nobody}
  discard:  {clause: mc.draw, holds: events, shape: bag, visible: either}
  spent:    {clause: mc.specials, holds: special_cards, shape: bag, visible: either}

variables:
  turn:   {clause: mc.turn, type: seat, start: 0, edges: seats}
  phase:  {clause: mc.turn, type: choice, values: [action, trim, defend, press], start: action, edges: "['action', 'trim']"}
  attack:
    clause: mc.attack
    type: record
    fields: {piece: pieces, file: number, from: number, to: number, power: number}
    start: null
  passes: {clause: mc.pass, type: number, start: 0, optional: true, edges: '[0, 1]'}
  score:
    clause: mc.retire
    type: number
    owner: player
    start: 0
    edges: '[earned(player), target - 1, target - 2, target - 3, target - 4, target - 5, target - 9, target // 2]'

properties: {hidden: mc.hidden, fair: mc.shuffle, result: mc.points}

names:
  # Pieces
  values: {P: 1, N: 3, B: 3, R: 5, Q: 9, K: 10}
  sides: [w, b]
  value(piece): values[piece.symbol]
  owner(piece): index(sides, piece.side)
  own(piece): piece.side == sides[player]
  king(seat): make(pieces, sides[seat], 'K')
  entering: make(pieces, sides[player], card.symbol)
  fielded: '[piece.symbol for piece in flat(board) if own(piece)]'

  # The board. Player 0 goes up the rows, and player 1 down.
  ahead(seat): 1 if seat == 0 else -1
  first_row(seat): 0 if seat == 0 else rows - 1
  far_row(seat): first_row(next(seat))
  on_board(row): 0 <= row < rows
  here: board[file][row]
  entry: board[file][first_row(player)]
  next_row: row + ahead(player)
  surprise_row: row + 2 * ahead(player)

  # A fight is settled by the defender's move.
  attacking: next(player)
  defending: player
  attacker: players[attacking]
  defender: players[defending]
  attacked: board[attack.file][attack.to]
  answers(card): >-
    (card.symbol == attacked.symbol and defence_symbol != 'attacker')
    or (card.symbol == attack.piece.symbol and defence_symbol != 'defender')
  strength(card, piece): >-
    card.number if power == 'card' else value(piece) if power == 'piece' else card.number + value(piece)
  may_press_on: spare > 0 and here and on_board(goal) and board[file][goal].side != piece.side and press_on

  # Cards and points
  due_at_turn_start(seat): >-
    1 if options.draw == 'each-turn' else 5 - len(players[seat].hand) if options.draw == 'refill' else 0
  total(seat): players[seat].score + (10 if king(seat) in flat(board) and king_counts else 0)
  earned(seat): sum(value(piece) for piece in players[seat].scored)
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

procedures:
  end_on_points():
    - {name: tie, clause: mc.points, basis: convention, when: total(0) == total(1), leaves_open: [result]}
    - {clause: mc.points, winner: 0 if total(0) > total(1) else 1 if total(1) > total(0) else None}
  take(seat, wanted):
    - let: {missing: wanted - len(draw)}
    - {draw: wanted, from: draw, to: 'players[seat].hand'}
    - clause: mc.exhaustion
      when: missing > 0 and empty_deck == 'reshuffle'
      effects:
        - {move: all, from: discard, to: draw}
        - {draw: missing, from: draw, to: 'players[seat].hand'}
    - {clause: mc.exhaustion, when: not draw and empty_deck == 'end', do: end_on_points()}
    - {name: on-need, clause: mc.exhaustion, when: missing > 0 and empty_deck == 'end-on-need', do: end_on_points()}
  replace():
    - {clause: mc.draw, when: options.draw == 'replace', do: 'take(player, 1)'}
  begin_turn(seat):
    - {clause: mc.turn, set: {turn: seat, phase: action, attack: null}}
    - clause: mc.draw
      effects:
        - let: {wanted: due_at_turn_start(seat)}
        - {when: wanted > 0, do: 'take(seat, wanted)'}
    - {clause: mc.hand-limit, when: 'len(players[seat].hand) > 7', set: {phase: trim}}
    - {name: stuck, clause: mc.pass, when: 'not players[seat].hand', do: may_be_stuck(seat)}
  may_be_stuck(player):
    - {when: not can(retire) and not can(surprise), leaves_open: [turn, passes, result]}
  score_piece(file, row):
    - let: {seat: owner(here), worth: value(here)}
    - when: scored_pieces == 'out'
      effects: [{move: top, from: here, to: 'players[seat].scored'}]
      else: [{move: top, from: here, to: 'players[seat].reserve'}]
    - {add: {'players[seat].score': worth}}
    - {clause: mc.target, when: 'players[seat].score >= target', do: end_on_points()}
  arrive(file, row):
    - clause: mc.last-row
      when: row == far_row(owner(here))
      effects:
        - when: here.symbol != 'K'
          effects: [{when: last_row == 'exit', do: 'score_piece(file, row)'}]
          else: [{clause: mc.king, when: last_row == 'exit' and king_exits, do: 'score_piece(file, row)'}]
  start_fight(piece, file, origin, goal, force):
    - set: {attack: {piece: piece, file: file, from: origin, to: goal, power: force}, phase: defend, turn: next(player)}
  go(file, row, goal):
    - {move: top, from: here, to: 'board[file][goal]'}
    - {do: 'arrive(file, goal)'}
    - {do: begin_turn(next(player))}
  fight(defence):
    - let: {piece: attack.piece, file: attack.file, origin: attack.from, row: attack.to, spare: attack.power - defence}
    - {when: spare >= 0, move: top, from: here, to: defender.lost}
    - when: spare > 0
      effects:
        - when: origin == None
          effects: [{move: piece, from: attacker.reserve, to: here}]
          else: [{move: top, from: 'board[file][origin]', to: here}]
      else:
        - when: origin == None
          effects: [{move: piece, from: attacker.reserve, to: attacker.lost}]
          else: [{move: top, from: 'board[file][origin]', to: attacker.lost}]
    - clause: mc.king-lost
      basis: convention
      when: king(attacking) in attacker.lost and king(defending) in defender.lost
      leaves_open: [result]
      do: end_on_points()
    - {clause: mc.king-lost, when: king(defending) in defender.lost, winner: attacking}
    - {clause: mc.king-lost, basis: convention, when: king(attacking) in attacker.lost, leaves_open: [result], winner: defending}
    - {when: spare > 0, do: 'arrive(file, row)'}
    - let: {goal: row + ahead(attacking)}
    - clause: mc.press
      when: may_press_on
      effects:
        - set: {attack: {piece: piece, file: file, from: row, to: goal, power: spare}, phase: press, turn: attacking}
        - &press-power {name: power, basis: convention, leaves_open: [attack.power]}
      else: [{do: begin_turn(defending)}]
  act():
    - {clause: mc.pass, when: passes, set: {passes: 0}}

setup:
  - {clause: mc.cards, create: deck, to: draw}
  - clause: mc.setup
    each: {seat: seats}
    effects:
      - {clause: mc.pieces, create: '[make(pieces, sides[seat], symbol) for symbol in army]', to: 'players[seat].reserve'}
      - create: "['surprise', 'solid']"
        or_any: "[['surprise', 'surprise'], ['solid', 'solid']]"
        to: players[seat].specials
      - {draw: 5, from: draw, to: 'players[seat].hand'}
  - {clause: mc.setup, choose: turn, among: seats}
  - {clause: mc.draw, when: options.draw == 'each-turn', draw: 1, from: draw, to: 'players[turn].hand'}

always:
  - {clause: mc.over, that: not over}
  - {clause: mc.turn, that: player == turn}

moves:
  enter:
    clause: mc.enter
    says: enters a piece on file {file} with {card}
    params: {card: events, file: range(files)}
    require:
      - {clause: mc.turn, that: phase == 'action'}
      - {clause: mc.enter, that: card in me.hand}
      - {clause: mc.enter, that: entering in me.reserve}
      - {name: one-of-type, clause: mc.enter, that: not (card.symbol in fielded and one_of_type)}
      - {clause: mc.blocked, that: not own(entry)}
    effects:
      - {do: act()}
      - {clause: mc.enter, move: card, from: me.hand, to: discard}
      - {name: replace, do: replace()}
      - when: entry
        effects:
          - {clause: mc.attack, do: 'start_fight(entering, file, None, first_row(player), strength(card, entering))'}
        else:
          - {clause: mc.enter, move: entering, from: me.reserve, to: entry}
          - {do: begin_turn(next(player))}

  advance:
    clause: mc.advance
    says: advances the piece on file {file}, row {row} with {card}
    params: {file: range(files), row: range(rows), card: events}
    require:
      - {clause: mc.turn, that: phase == 'action'}
      - {clause: mc.advance, that: here}
      - {clause: mc.advance, that: not here or own(here)}
      - {clause: mc.advance, that: card in me.hand}
      - {clause: mc.advance, that: not here or here.symbol == card.symbol}
      - {clause: mc.blocked, that: on_board(next_row)}
      - {clause: mc.blocked, that: 'not own(board[file][next_row])'}
    effects:
      - {do: act()}
      - {clause: mc.advance, move: card, from: me.hand, to: discard}
      - {name: replace, do: replace()}
      - when: board[file][next_row]
        effects: [{clause: mc.attack, do: 'start_fight(here, file, row, next_row, strength(card, here))'}]
        else: [{clause: mc.advance, do: 'go(file, row, next_row)'}]

  surprise:
    clause: mc.surprise
    says: makes a surprise attack with the piece on file {file}, row {row}
    params: {file: range(files), row: range(rows)}
    require:
      - {clause: mc.turn, that: phase == 'action'}
      - {clause: mc.specials, that: "'surprise' in me.specials"}
      - {clause: mc.surprise, that: here}
      - {clause: mc.surprise, that: not here or own(here)}
      - {clause: mc.blocked, basis: convention, that: on_board(surprise_row)}
      - {clause: mc.blocked, that: 'not own(board[file][surprise_row])'}
      - {clause: mc.surprise, basis: convention, bound_by: surprise_jumps, that: 'not board[file][next_row] or surprise_jumps'}
    effects:
      - {do: act()}
      - {clause: mc.specials, move: "'surprise'", from: me.specials, to: spent}
      - when: board[file][surprise_row]
        effects:
          - {clause: mc.surprise, do: 'start_fight(here, file, row, surprise_row, value(here))'}
          - {name: power, basis: convention, leaves_open: [attack.power]}
        else: [{clause: mc.surprise, do: 'go(file, row, surprise_row)'}]

  exchange:
    clause: mc.exchange
    says: exchanges {card}
    params: {card: events}
    require:
      - {clause: mc.turn, that: phase == 'action'}
      - {clause: mc.exchange, that: card in me.hand}
    effects:
      - {do: act()}
      - {clause: mc.exchange, move: card, from: me.hand, to: discard}
      - {clause: mc.exchange, do: 'take(player, 1)'}
      - {do: begin_turn(next(player))}

  retire:
    clause: mc.retire
    says: retires the piece on file {file}, row {row}
    params: {file: range(files), row: range(rows)}
    require:
      - {clause: mc.turn, that: phase == 'action'}
      - {clause: mc.retire, that: here}
      - {clause: mc.retire, that: not here or own(here)}
      - {clause: mc.king, that: here.symbol != 'K'}
      - {clause: mc.retire, that: row == far_row(player) or retire == 'anywhere'}
    effects:
      - {do: act()}
      - {clause: mc.retire, do: 'score_piece(file, row)'}
      - {do: begin_turn(next(player))}

  trim:
    clause: mc.hand-limit
    says: drops {card}
    params: {card: events}
    require:
      - {clause: mc.turn, that: phase == 'trim'}
      - {clause: mc.hand-limit, that: card in me.hand}
    effects:
      - {do: act()}
      - {clause: mc.hand-limit, move: card, from: me.hand, to: discard}
      - {clause: mc.hand-limit, when: len(me.hand) <= 7, set: {phase: action}}

  defend:
    clause: mc.defend
    says: 'defends with {card} (solid defence: {solid})'
    params: {card: events, solid: '[False, True]'}
    defaults: {solid: false}
    require:
      - {clause: mc.turn, that: phase == 'defend'}
      - {clause: mc.defend, that: card in me.hand}
      - {clause: mc.defend, that: answers(card)}
      - {clause: mc.specials, that: not solid or 'solid' in me.specials}
    effects:
      - {clause: mc.defend, move: card, from: me.hand, to: discard}
      - {name: replace, do: replace()}
      - clause: mc.solid
        when: solid
        effects:
          - {clause: mc.specials, move: "'solid'", from: me.specials, to: spent}
          - {clause: mc.solid, do: 'fight(strength(card, attacked) + solid_bonus)'}
        else:
          - {clause: mc.fight, do: 'fight(strength(card, attacked))'}

  yield:
    clause: mc.defend
    says: yields
    require:
      - {clause: mc.turn, that: phase == 'defend'}
      - {clause: mc.defend, that: not can(defend)}
    effects:
      - {clause: mc.fight, do: fight(0)}

  press:
    clause: mc.press
    says: presses on
    require:
      - {clause: mc.turn, that: phase == 'press'}
    effects:
      - when: attacked
        effects: [{clause: mc.press, set: {phase: defend, turn: next(player)}}, *press-power]
        else: [{clause: mc.press, do: 'go(attack.file, attack.from, attack.to)'}]

  halt:
    clause: mc.press
    says: halts
    require:
      - {clause: mc.turn, that: phase == 'press'}
    effects:
      - {do: begin_turn(next(player))}

  pass:
    clause: mc.pass
    says: passes
    require:
      - {clause: mc.turn, that: phase == 'action'}
      # Whoever can enter or advance holds a card, and so can exchange.
      - {clause: mc.pass, basis: stated, that: not can(exchange)}
      - {clause: mc.pass, basis: stated, that: not can(retire)}
      - {clause: mc.pass, basis: stated, that: not can(surprise)}
    effects:
      - {clause: mc.pass, add: {passes: 1}, leaves_open: [passes, turn, result]}
      - {clause: mc.pass, when: passes >= 2, do: end_on_points()}
      - {do: begin_turn(next(player))}

invariants:
  - {id: deck-cards, clause: mc.cards, that: 'same(everywhere(events), deck)', says: the event cards are those of the deck}
  - {id: four-specials, clause: mc.cards, that: len(everywhere(special_cards)) == 4, says: there are four special cards}
  - id: equal-armies
    clause: mc.pieces
    that: same(everywhere(pieces), [make(pieces, side, symbol) for side in sides for symbol in army])
    says: each player has the same valid army
  - id: no-win-without-king
    clause: mc.king-lost
    basis: convention
    when: winner != None
    that: king(winner) not in players[winner].lost or king(1 - winner) in players[1 - winner].lost
    says: a player who alone has lost the king does not win

# What a position needs, beside the invariants, before an engine is put into it.
positions:
  - {clause: mc.attack, that: attack == None, edited: true}
  - {clause: mc.attack, that: "(attack == None) == (phase in ['action', 'trim'])"}
  - clause: mc.attack
    that: >-
      attack == None or (attack.piece in players[owner(attack.piece)].reserve if attack.from == None
                         else board[attack.file][attack.from] == attack.piece)
  - {clause: mc.attack, that: "attack == None or (attacked.side != attack.piece.side and (attacked or phase == 'press'))"}
  - {clause: mc.king-lost, that: 'all(king(seat) not in players[seat].lost for seat in seats)'}
  - {clause: mc.king, that: "all(king(seat) not in players[seat].scored or (last_row == 'exit' and king_exits) for seat in seats)"}
  - {clause: mc.retire, that: "all(not players[seat].scored or scored_pieces == 'out' for seat in seats)"}
  - clause: mc.last-row
    that: >-
      all(line[far_row(seat)].side != sides[seat] or last_row == 'wait'
          or (line[far_row(seat)].symbol == 'K' and not king_exits) for line in board for seat in seats)
  - {clause: mc.target, that: 'all(earned(seat) <= players[seat].score < target for seat in seats)'}
  - clause: mc.target
    that: all(players[seat].score == earned(seat) or scored_pieces == 'reserve' for seat in seats)
    doubtful: [score]
  - {clause: mc.exhaustion, that: draw or empty_deck != 'end'}
  - {clause: mc.draw, that: "all(len(players[seat].hand) == 5 for seat in seats) or options.draw != 'replace'"}
  - clause: mc.enter
    that: len(distinct(flat(board))) == len(flat(board)) or not one_of_type
  - {clause: mc.specials, that: 'all(len(players[seat].specials) <= 2 for seat in seats)'}
  - {clause: mc.draw, that: "all(len(players[seat].hand) <= 5 or options.draw == 'each-turn' for seat in seats)"}
  - clause: mc.draw
    that: >-
      phase != 'action' or len(players[turn].hand) >= (5 if options.draw == 'refill' else 1 if options.draw == 'each-turn' else 0)
  - {clause: mc.hand-limit, that: "len(players[1 - turn].hand) <= 7 and len(players[turn].hand) <= 8"}
  - {clause: mc.hand-limit, that: "(phase == 'trim') == (len(players[turn].hand) > 7)"}
  - {clause: mc.pass, that: "passes == 0 or (not players[1 - turn].hand and options.draw == 'never')"}

unreachable:
  mc.hand-limit: {when: options.draw != 'each-turn', because: no hand grows past five cards}
  mc.pass: {when: options.draw != 'never', because: the player on turn always holds a card}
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
