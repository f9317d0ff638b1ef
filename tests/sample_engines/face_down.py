"""Makes an engine keep face down the cards that no player can see."""


def hidden(state, discards=False):
    """A copy of a state of either game."""
    state = state | {"draw": [None] * len(state["draw"]), "players": [dict(one) for one in state["players"]]}
    for player in state["players"]:
        if "stock" in player:
            player["stock"] = [None] * (len(player["stock"]) - 1) + player["stock"][-1:]
    return state | {"discard": [None] * len(state["discard"])} if discards and "discard" in state else state


class FaceDown:
    def __init__(self, engine, discards=False):
        self.engine, self.discards = engine, discards

    def __getattr__(self, name):
        return getattr(self.engine, name)

    def state(self):
        return hidden(self.engine.state(), self.discards)
