"""Case files as people save them."""

import shutil
from dataclasses import replace
from random import Random

import pytest
from tablelaw.cases.case_format import Case, Play, read_case, write_case
from tablelaw.compiled.game import game_for
from tablelaw.rules.compare_states import unequal
from tablelaw.rules.loading import builtin_games, load_rulebook
from tablelaw.rules.translate_move import without_optional
from tablelaw_reference import InputError, Seeded

from tests.cases.test_examples import CASE


def read(folder, text, encoding="utf-8"):
    (folder / "a.yaml").write_bytes(text.encode(encoding))
    case = read_case(folder / "a.yaml")
    return case.clause, case.options, case.state, [play[:3] for play in case.moves]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CASE, "utf-8-sig"),
        (CASE, "utf-16"),
        (CASE.replace("\n", "\r\n\r\n"), "utf-8"),
        (CASE.upper().replace("TURN ==", "turn =="), "utf-8"),
        (CASE.lower(), "utf-8"),
    ],
)
def test_the_same_case_however_it_was_saved(tmp_path, text, encoding):
    assert read(tmp_path, text, encoding) == read(tmp_path, CASE)


def test_options_are_read_by_meaning(tmp_path):
    text = CASE + 'options: {must_play: no, stock_opens: on, without_rank: 10, hand_size: "6"}'
    assert read(tmp_path, text)[1] == {
        "must_play": False,
        "stock_opens": True,
        "without_rank": "10",
        "hand_size": 6,
    }


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("format: 1", "format: 2", "1: format 2 needs a newer tablelaw"),
        ("spite-and-malice", "spite", "2: .*Did you mean spite-and-malice"),
        ("clause: sm.open", "clause: sm.opne", "3: unknown clause .*Did you mean sm.open"),
        ("hand: [AS", "hnad: [AS", "4: state.players.0: unknown key 'hnad'. Did you mean hand"),
        ("[AS, 5D]}, {", "[AS, AS, AS]}, {", "4: the state lists AS more often"),
        ("[9C]", "[9X]", "4: state.players.0.stock: '9X' is none of the cards"),
        ("cards: draw", "cards: drwa", "4: rest: .*Did you mean draw"),
        ("rest: {cards: draw}", "about: x", "4: .*complete unless the case has `rest`"),
        ("accepted: false", "accepted: no", "10: .*expected true or false"),
        ("accepted: false", "accepted: true", "11: `because` explains a refusal"),
        ("accepted: false", "accepted: false\n    accepted: true", "11: duplicate key"),
        ("accepted: false", "accepted: false\n    Accepted: true", "11: .*are the same key"),
        ("    accepted", "\taccepted", "10: a tab"),
        ("card: 5D, to: 0", "card: 5D, to: 0, pile: 1", "9: unknown parameter 'pile'"),
        ("turn == 0", "trun == 0", "13: .*trun"),
        (CASE, "", "1: the file is empty"),
        (CASE, "[1]", "1: expected a mapping"),
    ],
)
def test_a_mistake_has_its_line(tmp_path, old, new, told):
    with pytest.raises(InputError, match=f"a.yaml:{told}"):
        read(tmp_path, CASE.replace(old, new))


@pytest.mark.parametrize("name", list(builtin_games()))
@pytest.mark.parametrize("change", [lambda book, state: state, without_optional])
def test_played_positions_survive_a_round_trip_in_short_form(tmp_path, name, change):
    book, random = load_rulebook(name), Random(1)
    game, path = game_for(book), tmp_path / "a.yaml"
    state, _ = game.deal(Seeded(random))
    for number in range(21):
        move = random.choice(game.legal(state))
        if number % 5 == 0:
            case = Case(book, next(iter(book.clauses)), state=change(book, state), moves=(Play(move),))
            write_case(case, path)
            again = read_case(path)
            assert (unequal(book, case.state, again.state), again.moves[0].move) == ((), move)
            assert "\nrest: " in path.read_text()
        state, _ = game.apply(state, move, Seeded(random))


def test_a_state_with_a_card_too_few_is_written_in_full(tmp_path):
    read(tmp_path, CASE)
    case = read_case(tmp_path / "a.yaml")
    at = case.book.fields["draw"].base
    state = (*case.state[:at], case.state[at][1:], *case.state[at + 1 :])
    write_case(replace(case, state=state), tmp_path / "a.yaml")
    assert read_case(tmp_path / "a.yaml").state == state


def test_a_rulebook_in_a_folder_is_found_from_the_case(tmp_path):
    shutil.copytree(builtin_games()["spite-and-malice"], tmp_path / "project/mine")
    book = load_rulebook(tmp_path / "project/mine")
    write_case(Case(book, "sm.deal", seed=1), tmp_path / "project/cases/a.yaml")
    (tmp_path / "project").rename(tmp_path / "moved")
    for path in ("cases/a.yaml", "mine/examples/sm.win.yaml"):
        assert (
            read_case(tmp_path / "moved" / path).book.folder.resolve() == (tmp_path / "moved/mine").resolve()
        )
