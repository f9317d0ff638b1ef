"""The illegal moves and the positions that the oracle tries."""

from collections import Counter
from functools import cache

from tablelaw.generate.edit_positions import Editor, random_changes
from tablelaw.rules.json_codec import Codec
from tablelaw.rules.moves import named_rows, outside
from tablelaw.rules.valid_positions import is_position
from tablelaw.yaml_json import plain, read_yaml
from tablelaw_reference import Seeded

from tests.benchmarks.oracle_states import all_cards


def sendable(game, state, move):
    """Whether the game's page lets the suite send this move."""
    if outside(game, state, move):
        return False
    if any(move[at] == len(row) - 1 and () in row[:-1] for at, row in named_rows(game, state, move).items()):
        return False
    move_type = game.book.moves[move[0]]
    ignored = [move_type.position(name) for name in move_type.redundant]
    if not ignored or not game.objections(state, move):
        return True
    heeded = [at for at in range(len(move)) if at not in ignored]
    return not any(all(legal[at] == move[at] for at in heeded) for legal in game.legal(state))


def illegal_moves(game, state, random, tries):
    """Moves that break one row, and now and then one with any parameters."""
    for move_type in random.choices(list(game.book.moves.values()), k=tries):
        if random.random() < 0.2:
            move = any_move(game, state, move_type, random)
        else:
            # After the end every move breaks the same row, which a blind choice would seldom pick.
            rows = move_type.require[:1] if state[-1] and random.random() < 0.7 else move_type.require
            move = random.choice(game.near(state, move_type.name, random.choice(rows)) or [None])
        if move and sendable(game, state, move) and game.objections(state, move):
            yield move


def any_move(game, state, move_type, random):
    player = state[game.book.turn] if random.random() < 0.7 else random.randrange(game.book.players)
    move = [move_type.name, player, *[None] * len(move_type.params)]
    for name, source in move_type.params.items():
        if kind := move_type.kinds.get(name):
            values = [card for card in all_cards(game.book, state) if card in kind.cards]
        else:
            values = game.evaluate(source, state, tuple(move))
        if not values:
            return None
        move[move_type.position(name)] = random.choice(list(values))
    return tuple(move)


def edited(game, state, random):
    """A valid position some edits away, or None."""
    if not is_position(game, state):
        return None
    changes = random_changes(game.book, random, random.randint(1, 4))
    return Editor(game, lambda other: is_position(game, other)).changed(state, changes)


@cache
def example_files(book):
    return [plain(read_yaml(path)) for path in sorted(book.folder.glob("examples/*.yaml"))]


def examples(game):
    """The position and the moves of each example that is a position under the game's reading."""
    codec, dealt = Codec(game.book), game.deal(Seeded(0))[0]
    for case in example_files(game.book):
        seated = case.get("options", {}).get("players", game.book.players) == game.book.players
        state = seated and "state" in case and completed(game, codec, case, dealt)
        if state and is_position(game, state, played=True):
            yield state, [codec.read_move(step["move"]) for step in case.get("moves", ())]


def completed(game, codec, case, dealt):
    """An example's state with all that its short form leaves out; None if it does not fit the reading."""
    book, given = game.book, case["state"]
    data = codec.write_state(game.blank())
    for slot in book.slots:
        name, source, target = slot.field.name, given, data
        if slot.owner is not None:
            source, target = (
                given.get("players", [{}] * book.players)[slot.owner],
                data["players"][slot.owner],
            )
        value = source.get(name, target[name])
        if slot.field.shape == "grid" and isinstance(value, dict):
            for square, card in value.items():
                x, y = map(int, square.split(","))
                if x >= len(target[name]) or y >= len(target[name][x]):
                    return None
                target[name][x][y] = card
        elif slot.field.shape == "grid" and list(map(len, value)) != list(map(len, target[name])):
            return None
        elif slot.field.shape == "row":
            piles = value if len(value) <= len(target[name]) else list(filter(None, value))
            target[name] = piles + [[]] * (len(target[name]) - len(piles))
        else:
            target[name] = value
    state = list(codec.read_state(data))
    homes = {name: kind.rest for name, kind in book.kinds.items()} | case.get("rest", {})
    for card in (Counter(all_cards(book, dealt)) - Counter(all_cards(book, state))).elements():
        for slot in book.slots:
            kind = slot.field.kind
            if kind and homes[kind.name] == slot.field.name and card in codec.spellings[slot.index].usual:
                state[slot.index] += (card,)
                break
    return tuple(state)
