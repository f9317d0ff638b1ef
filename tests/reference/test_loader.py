"""Rulebooks load as people save them, and a mistake is named by its file and line."""

import pickle
import re

import pytest
from tablelaw.rules.loading import builtin_games, load_rulebook, read_table
from tablelaw_reference import InputError

from tests.reference.books import LEDUC, edited


@pytest.mark.parametrize("name", builtin_games())
def test_a_built_in_rulebook_passes_the_checks_that_a_strangers_gets(name):
    checked, trusted = load_rulebook(builtin_games()[name]), load_rulebook(name)
    assert trusted.builtin and not checked.builtin
    assert [(row.id, row.clause) for row in checked.rows] == [(row.id, row.clause) for row in trusted.rows]
    assert len({(row.id, row.clause) for row in trusted.positions}) == len(trusted.positions)
    assert pickle.loads(pickle.dumps(trusted)) is trusted


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_rulebook_saved_on_windows_is_the_same(tmp_path, encoding):
    for path in LEDUC.glob("*.yaml"):
        text = f"\n---\n{path.read_text('utf-8')}\n\n".replace("\n", " \r\n")
        (tmp_path / path.name).write_bytes(text.encode(encoding))
    book, usual = load_rulebook(tmp_path / "rules.yaml"), load_rulebook(LEDUC)
    assert (read_table(book.folder, "rules"), book.defaults) == (read_table(LEDUC, "rules"), usual.defaults)


def test_no_and_on_stay_words(tmp_path):
    book = load_rulebook(edited(LEDUC, tmp_path, "rank: {values: [J, Q, K]}", "rank: {values: [no, on, y]}"))
    assert {"noS", "onH", "yS"} <= book.kinds["cards"].cards.keys()


@pytest.mark.parametrize(
    "file, old, new, cause",
    [
        ("rules", "players: 2", "players: 2.0", "a number with a point"),
        ("rules", "players: 2", "players: '2'", "expected a whole number"),
        ("rules", "players: 2", "Players: 2", "Did you mean players"),
        ("rules", "players: 2", "title: Again", "duplicate key 'title'"),
        ("rules", "  public: {", "\tpublic: {", "a tab cannot"),
        ("rules", "  public: {", "  true: {", "YAML reads this key as true"),
        ("rules", "  fold:", "  null:", "YAML reads this key as null"),
        ("rules", "red: [H]", "red: [h]", "unknown value 'h'. It is declared as 'H'."),
        ("rules", "[J, Q, K]}", "[J, Q, '10'], also: {T: 10}}", "unknown value 10. It is declared as '10'."),
        ("rules", "that: not over", "that: not over, or so", 'unknown key "or so"'),
        ("rules", "that: owed > 0 or free_fold", "that: owed > 0 or free_fol", "Did you mean free_fold?"),
        ("rules", "  owed: other.stake - me.stake", "  owed: other.steak", "a player has no steak"),
        ("rules", "visible: owner", "visible: owner, optional: no", "expected true or false"),
        ("clauses", "{free_fold: false}", "{free_fall: false}", "has no option 'free_fall'"),
        ("clauses", "{free_fold: false}", "{free_fold: never}", "free_fold is one of true, false"),
        ("rulings", "default: 2", "default: 11", "from 1 to 10"),
        ("rulings", "  usual:", "  2024:", "YAML reads this key as 2024"),
        ("rulings", "options: {}", "options: {opener: 2}", "opener is one of 0, 1"),
    ],
)
def test_a_slip_is_named_with_its_file_and_line(tmp_path, file, old, new, cause):
    line = (LEDUC / f"{file}.yaml").read_text("utf-8").partition(old)[0].count("\n") + 1
    with pytest.raises(InputError, match=rf"{file}\.yaml:{line}: .*{re.escape(cause)}"):
        load_rulebook(edited(LEDUC, tmp_path, old, new, f"{file}.yaml"))


@pytest.mark.parametrize("text", ["", "[]", "words", "format: 2"])
def test_a_file_that_is_no_table_is_named(tmp_path, text):
    (edited(LEDUC, tmp_path) / "clauses.yaml").write_text(text)
    with pytest.raises(InputError, match=r"clauses\.yaml"):
        load_rulebook(tmp_path)


def test_a_wrong_name_or_folder_is_named(tmp_path):
    with pytest.raises(InputError, match="Did you mean spite-and-malice"):
        load_rulebook("spite")
    with pytest.raises(InputError, match=r"rules\.yaml: no such file"):
        load_rulebook(tmp_path)
