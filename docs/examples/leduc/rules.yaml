format: 1
id: leduc
title: Leduc poker
about: Poker with six cards, one private card each, one public card and two rounds of betting.
players: 2

kinds:
  cards:
    clause: lp.deck
    rest: deck
    attributes:
      rank: {values: [J, Q, K]}
      suit: {values: [S, H], shown: {S: ♠, H: ♥}, red: [H]}

zones:
  hole:   {clause: lp.deal, holds: cards, shape: bag, owner: player, visible: owner}
  public: {clause: lp.public, holds: cards, shape: bag}
  deck:   {clause: lp.deck, holds: cards, shape: bag, visible: nobody}

variables:
  turn:   {clause: lp.turn, type: seat, start: 0}
  raises: {clause: lp.raise-limit, type: number, start: 0}
  stake:  {clause: lp.deal, type: number, owner: player, start: 0}

properties: {hidden: lp.hidden, fair: lp.shuffle, result: lp.showdown}

names:
  ranks: [J, Q, K]
  pack: "[make(cards, rank, suit) for rank in ranks for suit in ['S', 'H']]"
  owed: other.stake - me.stake
  bet: 4 if public else 2
  rank_of(seat): top(players[seat].hole).rank
  strength(seat): 10 if rank_of(seat) == top(public).rank else index(ranks, rank_of(seat))

procedures:
  showdown():
    - {when: strength(0) == strength(1), winner: null}
    - {winner: 0 if strength(0) > strength(1) else 1}

setup:
  - {clause: lp.deck, create: pack, to: deck}
  - clause: lp.deal
    each: {seat: seats}
    effects:
      - {draw: 1, from: deck, to: 'players[seat].hole'}
      - {set: {'players[seat].stake': 1}}
  - {clause: lp.opener, set: {turn: opener}}

always:
  - {clause: lp.over, that: not over}
  - {clause: lp.turn, that: player == turn}

moves:
  fold:
    clause: lp.fold
    says: folds
    require:
      - {clause: lp.fold, that: owed > 0 or free_fold}
    effects:
      - {winner: 1 - player}

  call:
    clause: lp.call
    says: calls
    effects:
      - {add: {me.stake: owed}}
      - when: raises == 0 and player == opener
        effects:
          - {clause: lp.turn, set: {turn: 1 - player}}
        else:
          - {clause: lp.showdown, when: public, do: showdown()}
          - {clause: lp.public, draw: 1, from: deck, to: public}
          - {clause: lp.raise-limit, set: {raises: 0}}
          - {clause: lp.opener, set: {turn: opener}}

  raise:
    clause: lp.raise
    says: raises
    require:
      - {clause: lp.raise-limit, that: raises < raise_limit}
    effects:
      - {add: {me.stake: owed + bet}}
      - {clause: lp.raise-limit, add: {raises: 1}}
      - {clause: lp.turn, set: {turn: 1 - player}}

invariants:
  - {clause: lp.deck, that: 'same(everywhere(cards), pack)', says: the cards are the six of the pack}
  - {clause: lp.deal, that: 'all(len(players[seat].hole) == 1 for seat in seats)', says: each player holds one card}

positions:
  - {clause: lp.public, that: len(public) <= 1}
  - {clause: lp.raise-limit, that: 0 <= raises <= raise_limit}
  - {clause: lp.raise, that: 'players[1 - turn].stake - players[turn].stake == (bet if raises else 0)'}
  # What both have put in, less this round's raises: the ante, and any raises of the first round.
  - clause: lp.raise
    that: players[1 - turn].stake - raises * bet in [1 + 2 * n for n in range(raise_limit + 1 if public else 1)]

policies:
  stay:
    about: Never folds, so that every game reaches the showdown.
    prefer: {fold: -100}
