"""`play`, with its input piped."""

from itertools import islice

import pytest
from tablelaw.compiled.game import game_for
from tablelaw.generate.selfplay import Keyed
from tablelaw.generate.table_walk import walk_tables
from tablelaw.rules.loading import load_rulebook
from tablelaw.rules.position_text import card_text
from tablelaw.tools.play.typed_moves import read_typed, spelled
from tablelaw_reference import InputError

from .running import MATCH, SPITE, run
from .shedding import position, shedding


def play(*typed, game=SPITE, args=()):
    done = run("play", game, "--seed", 1, *args, typed="".join(f"{line}\n" for line in typed))
    assert done.exit_code == 0
    return done.stdout


def test_it_ends_cleanly_when_the_input_does():
    assert play().endswith("The game is unfinished.\n")


def test_a_refusal_cites_its_clause():
    assert "refused    sm.stock-opens  A stock card cannot start a centre pile." in play("ps 0")
    assert "refused    sm.open " in play("ph 2 0")
    assert "refused    sm.hand " in play("ph AS 0")


def test_nonsense_is_answered_and_changes_nothing():
    said = play("zz", "d", "d ZZ 0", "d JS 9", "d JS 0 0", "99", "²", "p", "\x1b[2J", "", "undo")
    assert "There is nothing to take back." in said
    assert "\x1b" not in said


def test_undo_takes_back_the_reply_too_and_draws_the_same_again():
    first, after, undone, again, _ = play("d js 0", "undo", "d js 0", "quit").split("player 0> ")
    assert after == again
    assert undone[undone.index("  centre") :] == first[first.index("  centre") :]


@pytest.mark.parametrize("seat", [0, 1])
def test_a_player_sees_only_their_own_cards(seat):
    book = load_rulebook(SPITE)
    dealt = game_for(book, {"first_hand": "at-deal"}).deal(Keyed(1))[0]
    said = play(args=["--seat", seat, "--set", "first_hand=at-deal"])
    own = dealt[book.fields["hand"].base + seat]
    assert all(card_text(book.kinds["cards"], card) in said for card in own)
    assert " hidden" in next(line for line in said.splitlines() if line.startswith(f"  player {1 - seat}"))


def test_two_people_take_turns():
    _, second, _ = play("1", args=["--against", "person"]).partition("player 0> ")[2].partition("player 1> ")
    assert second


def test_a_game_can_be_played_to_its_end_from_the_list():
    assert "Game over: " in play("moves", *["1"] * 300, game=MATCH, args=["--profile", "playable"])


@pytest.mark.parametrize("name", [SPITE, MATCH])
def test_every_listed_move_can_be_typed(name):
    game, types = game_for(load_rulebook(name)), set()
    for visit in islice(walk_tables(game, 0), 2000):
        if visit.move and visit.move[0] not in types:
            types.add(visit.move[0])
            state = visit.previous.state
            for move in game.legal(state):
                assert read_typed(game, state, spelled(game.book, move).split()) == move
    assert len(types) >= 5


def test_a_choice_is_drawn_at_its_start_too(tmp_path):
    shedding(tmp_path)
    assert "  suit       S\n" in play(game=tmp_path)


def test_the_start_of_a_card_will_do_if_one_card_fits(tmp_path):
    game = game_for(shedding(tmp_path))
    state = position(game.book, ["10S", "10H", "8S", "8H", "QH"], ["7S"])
    for typed in ("pl 10", "pl 1", "pl 10♠", "pl 10s"):
        assert read_typed(game, state, typed.split()) == ("play", 0, "10S")
    assert read_typed(game, state, ["pl", "q"]) == ("play", 0, "QH")
    assert read_typed(game, state, ["pl", "10♥"]) == ("play", 0, "10H")
    for typed, said in {"e 8 D": "8 could be 8S or 8H", "pl 9": "none of the cards"}.items():
        with pytest.raises(InputError, match=said):
            read_typed(game, state, typed.split())


def test_it_starts_from_a_position_and_says_why():
    said = play("d 8 0", "why", "why ps 1", args=("--at", "centre=4", "--at", "hand=5 8", "--at", "stock=A"))
    assert "reason     the 5 in your hand fits centre pile 0" in said
    assert "ALLOWED if must_play=false" in said
    assert "ALLOWED with the house rule stock_opens=true" in said
    assert "player 1 discards" not in said


def test_it_begins_with_the_rulebooks_warning_where_that_applies():
    assert "cannot be won" in play()
    assert "Warning" not in play(args=("--profile", "classic"))
