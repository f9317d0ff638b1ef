"""Plays every seat against server.js, and puts their views together. What no seat sees is None."""

import json
import os
import subprocess
from http.client import HTTPConnection
from pathlib import Path


class Adapter:
    name = "server.js"

    def __init__(self):
        # A deployed server would be running already, and this would be its address.
        command = ["node", Path(__file__).with_name("server.js"), *os.environ.get("SERVER_FLAGS", "").split()]
        self.server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.http = HTTPConnection(self.server.stdout.readline().strip())

    def call(self, method, token="", data=None):
        self.http.request(method, f"/games/{token}", data and json.dumps(data).encode())
        response = self.http.getresponse()
        return response.status, json.load(response)

    def new(self, seed):
        self.tokens = self.call("POST")[1]

    def apply(self, move):
        status, _ = self.call("POST", self.tokens[move["player"]], move)
        return {200: True, 409: False}[status]

    def state(self):
        views = [self.call("GET", token)[1] for token in self.tokens]
        table, players = views[0], []
        for own, side in zip(views, table["players"], strict=True):
            stock = [None] * (side["stockSize"] - 1) + [side["stockTop"]] if side["stockSize"] else []
            players.append({"stock": stock, "hand": own["hand"], "discards": side["discards"]})
        shared = {key: table[key] for key in ("turn", "centre", "result")}
        return {"players": players, "draw": [None] * table["drawSize"], **shared}
