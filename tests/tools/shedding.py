"""A small game of matching suits, with a named suit, a growing pile and a house rule."""

from tablelaw.rules.json_codec import Codec
from tablelaw.rules.loading import load_rulebook

RULES = """
format: 1
id: shed
title: Shed
players: 3
kinds:
  cards:
    clause: deal
    rest: deck
    attributes:
      rank: {values: ['7', '8', '10', Q]}
      suit: {values: [S, H, D], shown: {S: ♠, H: ♥, D: ♦}}
zones:
  hand: {clause: deal, holds: cards, shape: bag, owner: player, visible: owner}
  pile: {clause: play, holds: cards, shape: pile, visible: top}
  deck: {clause: deal, holds: cards, shape: bag, visible: nobody}
variables:
  turn: {clause: play, type: seat, start: 0}
  suit: {clause: play, type: choice, values: [S, H, D], start: S}
properties: {result: win}
names:
  suits: [S, H, D]
  pack: "[make(cards, r, s) for r in ['7', '8', '10', 'Q'] for s in suits]"
setup:
  - {clause: deal, create: pack, to: deck}
  - {clause: deal, each: {seat: seats}, draw: 3, from: deck, to: 'players[seat].hand'}
  - {clause: deal, draw: 1, from: deck, to: pile}
always:
  - {clause: win, that: not over}
  - {clause: play, that: player == turn}
after:
  - {clause: win, when: not me.hand, winner: player}
moves:
  play:
    clause: play
    params: {card: cards}
    require:
      - {clause: deal, that: card in me.hand}
      - {clause: play, that: card.suit == suit or card.rank == top(pile).rank}
    effects:
      - {move: card, from: me.hand, to: pile}
      - {set: {suit: card.suit, turn: (player + 1) % 3}}
      - {clause: skip, when: skips and card.rank == 'Q', set: {turn: (player + 2) % 3}}
  eight:
    clause: eight
    params: {card: cards, named: suits}
    require:
      - {clause: deal, that: card in me.hand and card.rank == '8'}
    effects:
      - {move: card, from: me.hand, to: pile}
      - {set: {suit: named}}
  wait:
    clause: play
    effects:
      - {set: {turn: (player + 1) % 3}}
positions:
  - {clause: win, that: 'pile and all(players[seat].hand for seat in seats)'}
"""
CLAUSES = """
format: 1
clauses:
  deal: {text: Each player holds three cards.}
  play: {text: Follow the suit or the rank.}
  eight: {text: An eight names the suit.}
  win: {text: The first with no card wins.}
  skip:
    text: A queen is an ordinary card.
    wording: [{when: {skips: true}, text: A queen skips a player.}]
"""
RULINGS = """
format: 1
options:
  skips: {kind: house, clause: skip, question: 'Does a queen skip?', values: {false: No., true: Yes.}}
"""


def shedding(folder):
    for name, text in {"rules": RULES, "clauses": CLAUSES, "rulings": RULINGS}.items():
        (folder / f"{name}.yaml").write_text(text, "utf-8")
    return load_rulebook(folder)


def position(book, hand, pile):
    sides = [{"hand": cards} for cards in (hand, ["7D"], ["QD"])]
    data = {"turn": 0, "suit": "S", "players": sides, "pile": pile, "deck": [], "result": None}
    return Codec(book).read_state(data)
