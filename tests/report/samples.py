"""Results made by hand, with a failure of every shape."""

import shutil
from dataclasses import replace
from functools import cache, reduce
from operator import getitem

from tablelaw.compiled.game import game_for
from tablelaw.judge.result import Failure, Result, Script, Setting
from tablelaw.rules.compare_states import unequal
from tablelaw.rules.json_codec import Codec
from tablelaw.rules.loading import load_rulebook
from tablelaw.rules.steps import Step
from tablelaw.yaml_json import dump_yaml, read_yaml
from tablelaw_reference import Seeded

SPITE, MATCH = "spite-and-malice", "match-of-the-century"
MARKUP = "<script>alert(1)</script>"
NASTY = f"{MARKUP} ]]> & \x00\x1b[31m\x07\ud800\uffff [bold]{{{{ 7 * 7 }}}}"

book = cache(load_rulebook)


def result(game=SPITE, *failures, **fields):
    rules = book(game)
    defaults = {
        "verdict": "fails" if any(not failure.known for failure in failures) else "conforms",
        "engine": "my engine",
        "label": "-- node engine.js",
        "seed": 7,
        "games": 100,
        "moves": 41250,
        "coverage": dict.fromkeys(rules.clauses, 12),
    }
    options = {name: Setting(value, "default") for name, value in rules.defaults.items()}
    fields["options"] = options | fields.get("options", {})
    return Result(rules, failures=failures, **defaults | fields)


def stock_opens():
    """An engine lets a stock ace start a pile."""
    players = [
        {"stock": ["AH"], "hand": ["9D"], "discards": [[], [], [], []]},
        {"stock": ["3C", "4S"], "hand": [], "discards": [["5D"], [], [], []]},
    ]
    centre = [[], ["AS", "2C"], [], []]
    data = {"turn": 0, "centre": centre, "players": players, "draw": ["7S"] * 20, "result": None}
    before = Codec(book(SPITE)).read_state(data, game_for(book(SPITE)).blank())
    move = ("play_stock", 0, "AH", 0)
    after, _ = game_for(book(SPITE), {"stock_opens": True}).apply(before, move, Seeded(1))
    step = Step(before, move, True, after)
    return Failure(
        "sm.stock-opens/accepted",
        "sm.stock-opens",
        "player 0 plays A♥ from the stock to centre pile 0: The engine accepted an illegal move.",
        step,
        should_accept=False,
        house={"stock_opens": True},
        script=Script(start=before, steps=(step,)),
        case="tablelaw-cases/sm.stock-opens.yaml",
    )


def undone(game_id, clause, move_type):
    """An engine accepts a move and does nothing."""
    game = game_for(book(game_id))
    before, _ = game.deal(Seeded(1))
    move = next(move for move in game.legal(before) if move[0] == move_type)
    expected, _ = game.apply(before, move, Seeded(1))
    slots = unequal(game.book, expected, before)
    step = Step(before, move, True, before)
    return Failure(f"{clause}/state", clause, "The state is wrong.", step, True, expected, slots)


def every_shape(game=SPITE, text=NASTY):
    """A result with each kind of failure, and `text` wherever an engine or a user can put some."""
    wrong = undone(game, *{SPITE: ("sm.hand", "play_hand"), MATCH: ("mc.enter", "enter")}[game])
    step, (first, *_, last) = wrong.step, book(game).clauses
    failures = (
        *([stock_opens()] if game == SPITE else []),
        wrong,
        replace(wrong, id="twice", earlier=step._replace(after=wrong.expected), place=f"{text}:3"),
        Failure("deal", first, f"A wrong deal.\n{text}", Step(None, None, None, step.before), case=text),
        Failure("crash", "engine.crash", text, step._replace(accepted=None, after=None), log=(text, "bye")),
        Failure("no deal", "engine.timeout", "No deal came.", Step(None, None, None, None)),
        Failure("bare", "engine.protocol", ""),
        replace(wrong, id=f"old {text}", clause="engine.refusal", known=True),
    )
    words = {"engine": text, "label": text, "reasons": (text,), "notes": (text,)}
    return result(game, *failures, untested={last: text}, **words)


def marked_up_rulebook(folder):
    """A copy of a rulebook, with markup wherever its author writes prose."""
    shutil.copytree(book(SPITE).folder, folder)
    prose = f"</script>{MARKUP} *a* | [b](c)"
    for name, keys in {
        "rules.yaml": [("title",), ("about",)],
        "clauses.yaml": [("clauses", "sm.over", "text"), ("clauses", "sm.over", "source")],
        "rulings.yaml": [("options", "must_play", "question"), ("profiles", "classic", "about")],
        "examples/sm.over.yaml": [("about",)],
    }.items():
        data = read_yaml(folder / name)
        for *path, key in keys:
            reduce(getitem, path, data)[key] = prose
        (folder / name).write_text(dump_yaml(data), "utf-8")
    return str(folder)
