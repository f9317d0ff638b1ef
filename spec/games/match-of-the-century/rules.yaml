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
    order: [symbol, number]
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
    order: [side, symbol]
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
  may_go_on(piece, file, row, goal): board[file][row] and on_board(goal) and board[file][goal].side != piece.side

  # Cards and points
  draws_each_turn: options.draw in ['each-turn', 'each-later-turn']
  hands_grow: options.draw in ['each-turn', 'each-later-turn', 'each-turn-end']
  refills: options.draw in ['refill', 'refill-both']
  most_cards: 6 if character_counts else 7
  due_at_turn_start(seat): >-
    1 if draws_each_turn else 5 - len(players[seat].hand) if refills else 0
  due_at_turn_end(seat): >-
    1 if options.draw == 'each-turn-end'
    else 5 - len(players[seat].hand) if options.draw in ['refill-turn-end', 'refill-both'] else 0
  highest_target: 1000
  total(seat): players[seat].score + (10 if king(seat) in flat(board) and king_counts else 0)
  earned(seat): sum(value(piece) for piece in players[seat].scored)

  # Words for the reasons of refusals
  piece_names: {P: pawn, N: knight, B: bishop, R: rook, Q: queen, K: king}
  awaited: {trim: drop cards down to the limit, defend: defend or yield, press: press on or halt}
  defending_symbols: >-
    distinct([piece_names[piece.symbol] for piece in
              ([attacked] if defence_symbol == 'defender' else [attack.piece] if defence_symbol == 'attacker'
               else [attacked, attack.piece])])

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
    - {name: early, clause: mc.exhaustion, basis: convention, optional: true, when: not draw and empty_deck == 'reshuffle', move: all, from: discard, to: draw}
    - {clause: mc.exhaustion, when: not draw and empty_deck == 'end' and end_at == 'draw', do: end_on_points()}
    - {name: on-need, clause: mc.exhaustion, when: missing > 0 and empty_deck == 'end-on-need', do: end_on_points()}
  may_draw_later():
    - name: later
      clause: mc.draw
      basis: convention
      bound_by: draw
      when: options.draw == 'replace'
      leaves_open: [hand, draw]
      effects: [{when: not draw, basis: convention, bound_by: draw, leaves_open: [discard]}]
  replace():
    - {name: later, do: may_draw_later()}
    - {clause: mc.draw, when: options.draw == 'replace', do: 'take(player, 1)'}
  end_turn(seat):
    - name: late
      clause: mc.exhaustion
      when: end_at == 'turn-end' and not draw and empty_deck == 'end'
      do: end_on_points()
    - {name: turn-end, clause: mc.draw, when: due_at_turn_end(seat) > 0, do: 'take(seat, due_at_turn_end(seat))'}
    - name: late
      clause: mc.hand-limit
      when: trim_at == 'turn-end' and len(players[seat].hand) > most_cards
      effects: [{set: {turn: seat, phase: trim, attack: null}}]
      else: [{clause: mc.turn, do: begin_turn(next(seat))}]
  begin_turn(seat):
    - {clause: mc.turn, set: {turn: seat, phase: action, attack: null}}
    - clause: mc.draw
      effects:
        - let: {wanted: due_at_turn_start(seat)}
        - {when: wanted > 0, do: 'take(seat, wanted)'}
    - {clause: mc.hand-limit, when: "len(players[seat].hand) > most_cards and trim_at == 'turn-start'", set: {phase: trim}}
    - name: stuck
      clause: mc.pass
      when: not players[seat].hand
      effects: [{when: 'not can(retire, player=seat) and not can(surprise, player=seat)', leaves_open: [turn, passes, result]}]
  score_piece(file, row, returns):
    - let: {seat: 'owner(board[file][row])', worth: 'value(board[file][row])'}
    - when: not returns
      effects: [{move: top, from: 'board[file][row]', to: 'players[seat].scored'}]
      else: [{move: top, from: 'board[file][row]', to: 'players[seat].reserve'}]
    - {add: {'players[seat].score': worth}}
    - {clause: mc.target, when: 'players[seat].score >= target and target < highest_target', do: end_on_points()}
    - {name: highest, clause: mc.target, basis: stated, when: 'players[seat].score >= target and target >= highest_target', do: end_on_points()}
  arrive(file, row):
    - let: {piece: 'board[file][row]', returns: "scored_pieces == 'reserve'"}
    - clause: mc.last-row
      when: row == far_row(owner(piece))
      effects:
        - when: piece.symbol != 'K'
          effects: [{when: last_row == 'exit', do: 'score_piece(file, row, returns)'}]
          else: [{clause: mc.king, when: last_row == 'exit' and king_exits, do: 'score_piece(file, row, returns)'}]
  start_fight(piece, file, origin, goal, force):
    - set: {attack: {piece: piece, file: file, from: origin, to: goal, power: force}, phase: defend, turn: next(player)}
  go(file, row, goal):
    - {move: top, from: 'board[file][row]', to: 'board[file][goal]'}
    - {do: 'arrive(file, goal)'}
    - {do: end_turn(player)}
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
    - name: returns
      when: lost_pieces == 'reserve'
      each: {seat: seats}
      move: all
      from: players[seat].lost
      to: players[seat].reserve
    - {when: spare > 0, do: 'arrive(file, row)'}
    - let: {goal: row + ahead(attacking)}
    - clause: mc.press
      when: spare > 0 and may_go_on(piece, file, row, goal) and press_on and spare >= press_margin
      effects:
        - set: {attack: {piece: piece, file: file, from: row, to: goal, power: spare}, phase: press, turn: attacking}
        - &press-power {name: power, basis: convention, leaves_open: [attack.power]}
        - {name: second-fight, basis: convention, when: 'board[file][goal]', leaves_open: [turn, phase, attack, hand, draw]}
      else: [{do: end_turn(attacking)}]
  act():
    - {clause: mc.pass, when: passes, set: {passes: 0}}

setup:
  - {clause: mc.cards, basis: stated, create: deck, to: draw}
  - clause: mc.setup
    each: {seat: seats}
    effects:
      - {clause: mc.pieces, create: '[make(pieces, sides[seat], symbol) for symbol in army]', to: 'players[seat].reserve'}
      - create: "['surprise', 'solid']"
        or_any: "[['surprise', 'surprise'], ['solid', 'solid']]"
        to: players[seat].specials
      - {draw: 5, from: draw, to: 'players[seat].hand'}
  - {clause: mc.setup, basis: implied, choose: turn, among: seats}
  - {clause: mc.draw, when: options.draw == 'each-turn', draw: 1, from: draw, to: 'players[turn].hand'}

always:
  - {clause: mc.over, that: not over, reason: the game is over}
  - clause: mc.turn
    that: player == turn
    reason: "it is not your turn: player {turn|TURN} is to move"

moves:
  enter:
    clause: mc.enter
    says: enters a piece on file {file} with {card}
    params: {card: events, file: range(files)}
    require:
      - clause: mc.turn
        that: phase == 'action'
        reason: first you must {awaited[phase]|finish what is under way}
      - clause: mc.enter
        that: card in me.hand
        reason: there is no {card} in your hand
      - clause: mc.enter
        that: entering in me.reserve
        reason: your reserve holds no {piece_names[card.symbol]|piece} for {card}
      - name: one-of-type
        clause: mc.enter
        that: not (card.symbol in fielded and one_of_type)
        reason: you already have a {piece_names[card.symbol]|piece of that type} on the board
      - clause: mc.blocked
        that: not own(entry)
        reason: your own {piece_names[entry.symbol]|piece} stands at the start of file {file}
    effects:
      - {do: act()}
      - name: start-square
        when: any(line[first_row(player)] for line in board)
        effects: [{basis: convention, may_refuse: []}]
        else: [{basis: convention, may_refuse: [file]}]
      - {clause: mc.enter, basis: implied, move: card, from: me.hand, to: discard}
      - {name: replace, do: replace()}
      - when: entry
        effects:
          - {clause: mc.attack, do: 'start_fight(entering, file, None, first_row(player), strength(card, entering))'}
        else:
          - {clause: mc.enter, move: entering, from: me.reserve, to: entry}
          - {do: end_turn(player)}

  advance:
    clause: mc.advance
    says: advances the piece on file {file}, row {row} with {card}
    params: {file: range(files), row: range(rows), card: events}
    require:
      - clause: mc.turn
        that: phase == 'action'
        reason: first you must {awaited[phase]|finish what is under way}
      - clause: mc.advance
        that: here
        reason: no piece stands on file {file}, row {row}
      - clause: mc.advance
        that: not here or own(here)
        reason: the {piece_names[here.symbol]|piece} on file {file}, row {row} is not yours
      - clause: mc.advance
        that: card in me.hand
        reason: there is no {card} in your hand
      - clause: mc.advance
        that: not here or here.symbol == card.symbol
        reason: the card {card} moves a {piece_names[card.symbol]|piece of its symbol}, and this is a {piece_names[here.symbol]|different one}
      - {clause: mc.blocked, that: on_board(next_row), reason: the piece is already on the far row}
      - clause: mc.blocked
        that: not own(board[file][next_row])
        reason: your own {piece_names[board[file][next_row].symbol]|piece} stands on the square ahead
    effects:
      - {do: act()}
      - {clause: mc.advance, basis: implied, move: card, from: me.hand, to: discard}
      - {name: replace, do: replace()}
      - when: board[file][next_row]
        effects: [{clause: mc.attack, do: 'start_fight(here, file, row, next_row, strength(card, here))'}]
        else: [{clause: mc.advance, do: 'go(file, row, next_row)'}]

  surprise:
    clause: mc.surprise
    says: makes a surprise attack with the piece on file {file}, row {row}
    params: {file: range(files), row: range(rows)}
    require:
      - clause: mc.turn
        that: phase == 'action'
        reason: first you must {awaited[phase]|finish what is under way}
      - {clause: mc.specials, that: "'surprise' in me.specials", reason: you hold no surprise attack}
      - clause: mc.surprise
        that: here
        reason: no piece stands on file {file}, row {row}
      - clause: mc.surprise
        that: not here or own(here)
        reason: the {piece_names[here.symbol]|piece} on file {file}, row {row} is not yours
      - clause: mc.blocked
        basis: convention
        that: on_board(surprise_row)
        reason: two squares ahead is off the board
      - clause: mc.blocked
        that: not own(board[file][surprise_row])
        reason: your own {piece_names[board[file][surprise_row].symbol]|piece} stands two squares ahead
      - clause: mc.surprise
        basis: convention
        bound_by: surprise_jumps
        that: not board[file][next_row] or surprise_jumps
        reason: a {piece_names[board[file][next_row].symbol]|piece} stands in the way, on the square ahead
    effects:
      - {do: act()}
      - {clause: mc.specials, move: "'surprise'", from: me.specials, to: spent}
      - {name: needs-a-card, basis: convention, when: 'all(card.symbol != here.symbol for card in me.hand)', may_refuse: []}
      - name: with-a-card
        basis: convention
        optional: true
        effects: [{draw: 1, from: me.hand, to: discard}, {do: replace()}]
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
      - clause: mc.turn
        that: phase == 'action'
        reason: first you must {awaited[phase]|finish what is under way}
      - clause: mc.exchange
        that: card in me.hand
        reason: there is no {card} in your hand
    effects:
      - {do: act()}
      - {clause: mc.exchange, move: card, from: me.hand, to: discard}
      - {clause: mc.exchange, do: 'take(player, 1)'}
      - {do: end_turn(player)}

  retire:
    clause: mc.retire
    says: retires the piece on file {file}, row {row}
    params: {file: range(files), row: range(rows)}
    require:
      - clause: mc.turn
        that: phase == 'action'
        reason: first you must {awaited[phase]|finish what is under way}
      - clause: mc.retire
        that: here
        reason: no piece stands on file {file}, row {row}
      - clause: mc.retire
        that: not here or own(here)
        reason: the {piece_names[here.symbol]|piece} on file {file}, row {row} is not yours
      - {clause: mc.king, that: here.symbol != 'K', reason: a king cannot be retired}
      - clause: mc.retire
        that: row == far_row(player) or retire == 'anywhere'
        reason: the piece is on row {row}, and only one on row {far_row(player)|FAR ROW} can be retired
    effects:
      - {do: act()}
      - {clause: mc.retire, do: "score_piece(file, row, scored_pieces != 'out')"}
      - {do: end_turn(player)}

  trim:
    clause: mc.hand-limit
    says: drops {card}
    params: {card: events}
    require:
      - clause: mc.turn
        that: phase == 'trim'
        reason: cards are dropped only from a hand that is over the limit
      - clause: mc.hand-limit
        that: card in me.hand
        reason: there is no {card} in your hand
    effects:
      - {do: act()}
      - {clause: mc.hand-limit, move: card, from: me.hand, to: discard}
      - clause: mc.hand-limit
        when: len(me.hand) <= most_cards
        effects:
          - when: trim_at == 'turn-start'
            effects: [{set: {phase: action}}]
            else: [{do: begin_turn(next(player))}]

  defend:
    clause: mc.defend
    says: 'defends with {card} (solid defence: {solid})'
    params: {card: events, solid: '[False, True]'}
    defaults: {solid: false}
    require:
      - {clause: mc.turn, that: phase == 'defend', reason: no attack is waiting for your answer}
      - clause: mc.defend
        that: card in me.hand
        reason: there is no {card} in your hand
      - clause: mc.defend
        that: answers(card)
        reason: the card {card} shows a {piece_names[card.symbol]|wrong symbol}, and the defence needs a {defending_symbols|fitting one}
      - {clause: mc.specials, that: not solid or 'solid' in me.specials, reason: you hold no solid defence}
    effects:
      - {clause: mc.defend, basis: implied, move: card, from: me.hand, to: discard}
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
    automatic: true
    require:
      - {clause: mc.turn, that: phase == 'defend', reason: no attack is waiting for your answer}
      - clause: mc.defend
        that: not can(defend)
        witness: {defend: true}
        reason: you can defend with {card}
    effects:
      - {name: later, do: may_draw_later()}
      - {clause: mc.fight, do: fight(0)}

  press:
    clause: mc.press
    says: presses on
    require:
      - {clause: mc.turn, that: phase == 'press', reason: you have not just won a fight with power to spare}
    effects:
      - {name: later, do: may_draw_later()}
      - when: attacked
        effects: [{clause: mc.press, set: {phase: defend, turn: next(player)}}, *press-power]
        else:
          - let: {piece: attack.piece, file: attack.file, row: attack.to, goal: attack.to + ahead(player)}
          - {clause: mc.press, move: top, from: 'board[file][attack.from]', to: here}
          - {clause: mc.press, do: 'arrive(file, row)'}
          - name: further
            basis: convention
            optional: true
            when: may_go_on(piece, file, row, goal)
            effects: [{set: {attack: {piece: piece, file: file, from: row, to: goal, power: attack.power}}}, *press-power]
            else: [{do: end_turn(player)}]

  halt:
    clause: mc.press
    says: halts
    require:
      - {clause: mc.turn, that: phase == 'press', reason: you have not just won a fight with power to spare}
    effects:
      - {name: later, do: may_draw_later()}
      - {do: end_turn(player)}

  pass:
    clause: mc.pass
    says: passes
    require:
      - clause: mc.turn
        that: phase == 'action'
        reason: first you must {awaited[phase]|finish what is under way}
      # Whoever can enter or advance holds a card, and so can exchange.
      - clause: mc.pass
        basis: stated
        that: not can(exchange)
        witness: {exchange: true}
        reason: you can still exchange {card}
      - clause: mc.pass
        basis: stated
        that: not can(retire)
        witness: {retire: true}
        reason: you can still retire the piece on file {file}, row {row}
      - clause: mc.pass
        basis: stated
        that: not can(surprise)
        witness: {surprise: true}
        reason: you can still make a surprise attack with the piece on file {file}, row {row}
    effects:
      - {clause: mc.pass, add: {passes: 1}, leaves_open: [passes, turn, result]}
      - {clause: mc.pass, when: passes >= 2, do: end_on_points()}
      - {do: end_turn(player)}

after:
  # An engine that plays past the usual target may have any up to the highest, and may look at it at any time.
  - name: any-target
    clause: mc.target
    when: target == highest_target and any(players[seat].score > 100 for seat in seats)
    leaves_open: [result]

invariants:
  - {id: deck-cards, clause: mc.cards, that: 'same(everywhere(events), deck)', says: the event cards are those of the deck}
  - {id: four-specials, clause: mc.cards, that: len(everywhere(special_cards)) == 4, says: there are four special cards}
  - id: equal-armies
    clause: mc.pieces
    that: same(everywhere(pieces), [make(pieces, side, symbol) for side in sides for symbol in army])
    says: each player has the same valid army
  - id: hand-size
    clause: mc.draw
    that: all(len(players[seat].hand) <= (most_cards + 1 if hands_grow else 5) for seat in seats)
    says: no hand holds more cards than the draws allow
  - id: no-win-without-king
    clause: mc.king-lost
    basis: convention
    when: winner != None
    that: king(winner) not in players[winner].lost or king(1 - winner) in players[1 - winner].lost
    says: a player who alone has lost the king does not win
