"""Lets tablelaw judge SpiteAndMalice-v0 of textarena 0.7.4, faults and all."""

import copy

import textarena


class Adapter:
    seeded = True

    def __init__(self):
        self.env = textarena.make("SpiteAndMalice-v0-raw")

    def new(self, seed):
        self.env.reset(num_players=2, seed=seed)

    def state(self):
        env = self.env
        players = [
            {"stock": p["payoff"], "hand": p["hand"], "discards": p["discard"]} for p in env.players.values()
        ]
        result = {"winner": max((0, 1), key=env.state.rewards.get)} if env.state.done else None
        zones = copy.deepcopy({"players": players, "centre": env.center_piles, "draw": env.deck})
        return {"turn": env.state.current_player_id, **zones, "result": result}

    def apply(self, move):
        game, player = self.env.state, move["player"]
        if player != game.current_player_id or move["type"] == "pass" or move["to"] > 3:
            return NotImplemented
        verb = "discard" if move["type"] == "discard" else "play"
        if verb == "play" and self.source(player, move["card"]) not in (
            None,
            (move["type"], move.get("pile")),
        ):
            return NotImplemented
        seen = len(game.logs)
        self.env.step(f"[{verb} {move['card']} {move['to']}]")
        # `step` gives no verdict, but it tells the player of a move that it made.
        accepted = any(text.startswith(("You played", "You have discarded")) for _, text in game.logs[seen:])
        # It draws only when asked to.
        if accepted and not game.done and (verb == "discard" or not self.env.players[player]["hand"]):
            self.env.step("[draw]")
        return accepted

    def source(self, player, card):
        """A play names only its card, which is taken from the first of these places to have it."""
        zones = self.env.players[player]
        places = {("play_stock", None): zones["payoff"][-1:], ("play_hand", None): zones["hand"]}
        places |= {("play_discard", i): pile[-1:] for i, pile in enumerate(zones["discard"])}
        return next((place for place, cards in places.items() if card in cards), None)
