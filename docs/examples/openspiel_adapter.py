"""Lets tablelaw judge OpenSpiel's Leduc poker against the rulebook in leduc/."""

import random

import pyspiel

CARDS = ["JS", "JH", "QS", "QH", "KS", "KH"]
ACTIONS = ["fold", "call", "raise"]
CHIPS = 100


class Adapter:
    name = "OpenSpiel leduc_poker"
    seeded = True
    game = pyspiel.load_game("leduc_poker")

    def new(self, seed):
        self.random = random.Random(seed)
        self.table = self.game.new_initial_state()
        self.deal()

    def deal(self):
        """OpenSpiel leaves chance to its caller."""
        while self.table.is_chance_node():
            cards, odds = zip(*self.table.chance_outcomes(), strict=True)
            self.table.apply_action(self.random.choices(cards, odds)[0])

    def state(self):
        table = self.table
        holes = [[CARDS[table.private_card(seat)]] for seat in (0, 1)]
        public = [CARDS[table.public_card()]] if table.public_card() >= 0 else []
        gain = table.returns()[0]
        return {
            "turn": table.current_player(),
            "raises": (table.round2() if public else table.round1()).count(ACTIONS.index("raise")),
            "players": [{"hole": holes[s], "stake": CHIPS - int(table.money()[s])} for s in (0, 1)],
            "public": public,
            "deck": [card for card in CARDS if card not in holes[0] + holes[1] + public],
            "result": {"winner": int(gain < 0) if gain else None} if table.is_terminal() else None,
        }

    def apply(self, move):
        if not self.table.is_terminal() and move["player"] != self.table.current_player():
            return NotImplemented
        try:
            self.table.apply_action_with_legality_check(ACTIONS.index(move["type"]))
        except pyspiel.SpielError:
            return False
        self.deal()
        return True

    def legal(self):
        player = self.table.current_player()
        return [{"type": ACTIONS[action], "player": player} for action in self.table.legal_actions()]

    def view(self, player):
        return self.table.observation_string(player)

    def load(self, state):
        """OpenSpiel has no way to set a position, so search for the betting that leads to it."""
        cards = [*(side["hole"][0] for side in state["players"]), *state["public"]]
        waiting = [(self.game.new_initial_state(), [CARDS.index(card) for card in cards])]
        while waiting:
            self.table, left = waiting.pop()
            if self.table.is_chance_node():
                waiting += [(self.table.child(card), left[1:]) for card in left[:1]]
            elif all(self.state()[key] == state[key] for key in ("turn", "raises", "players", "public")):
                return
            else:
                children = map(self.table.child, self.table.legal_actions())
                waiting += [(child, left) for child in children if not child.is_terminal()]
        raise ValueError("no betting leads to this position")
