"""Files as people save them: encodings, YAML's traps, limits and atomic writes."""

import codecs
import gzip
import json
import os
import pickle
import random
import tracemalloc

import pytest
import yaml
from tablelaw import files, yaml_json
from tablelaw.files import CutOff, lines, read_text, write_text, writing
from tablelaw.yaml_json import dump_yaml, plain, read_json, read_yaml
from tablelaw_reference.errors import InputError
from tablelaw_reference.tables import Items, Table

ENCODINGS = [
    ("utf-8", b""),
    ("utf-8", codecs.BOM_UTF8),
    ("utf-16-le", b""),
    ("utf-16-le", codecs.BOM_UTF16_LE),
    ("utf-16-be", codecs.BOM_UTF16_BE),
]
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions, links and devices")


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "f"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture(params=["libyaml", "python"])
def either_parser(request, monkeypatch):
    if request.param == "python":
        monkeypatch.setattr(yaml_json, "_Parser", yaml.BaseLoader)


def all_lines(path):
    return list(lines(path))


@pytest.mark.parametrize(("encoding", "mark"), ENCODINGS)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_every_encoding_and_line_end_reads_the_same(saved, encoding, mark, end):
    text = '{"a": "A♠",\n\n "b": 2}\n'
    data = mark + text.replace("\n", end).encode(encoding)
    path = saved(data)
    assert read_text(path) == text
    for read in (read_yaml, read_json):
        assert read(path) == {"a": "A♠", "b": 2}
    assert read_yaml(path).where("b") == f"{path}:3"
    assert all_lines(path) == all_lines(saved(gzip.compress(data))) == [(1, '{"a": "A♠",'), (3, ' "b": 2}')]


@pytest.mark.parametrize("read", [read_text, read_yaml, read_json, all_lines])
def test_unreadable_files_are_named(saved, tmp_path, read):
    with pytest.raises(InputError, match="absent: no such file"):
        read(tmp_path / "absent")
    with pytest.raises(InputError, match="is a folder"):
        read(tmp_path)
    with pytest.raises(InputError, match="f:2: this is not UTF-8"):
        read(saved("a\ncafé\n".encode("latin-1")))


def test_the_size_limit_is_exact(saved):
    assert len(read_text(saved(b"x" * files.MAX_FILE))) == files.MAX_FILE
    with pytest.raises(InputError, match="limit of 8 MiB"):
        read_text(saved(b"x" * (files.MAX_FILE + 1)))


@pytest.mark.parametrize(
    "word", ["no", "on", "yes", "Off", "y", "n", "1:30", "2001-02-03", "1_000", "0b1", "="]
)
def test_the_traps_of_older_yaml_stay_text(saved, either_parser, word):
    assert read_yaml(saved(f"{word}: {word}")) == {word: word}


def test_core_scalars(saved, either_parser):
    data = read_yaml(
        saved("[true, FALSE, tRuE, ~, Null, 10, '10', 010, -3, 0x1F, 0o17, 1e3, .5, -.inf, 'true']")
    )
    expected = [True, False, True, None, None, 10, "10", 10, -3, 31, 15, 1e3, 0.5, float("-inf"), "true"]
    assert repr(data) == repr(expected)
    assert read_yaml(saved("# nothing\n")) is None


def aliases(levels, body):
    rows = (f"k{n}: &k{n} {body.replace('*', f'*k{n - 1}')}" for n in range(1, levels))
    return "k0: &k0 [x]\n" + "\n".join(rows)


BAD_YAML = [
    ("```yaml\na: 1\n```", 1, "Markdown fence"),
    ("a:\xa01\nb: 2", 2, "no-break space"),
    ("a: 1\nb: 2\na: 3", 3, "duplicate key 'a'; the first is at .*f:1"),
    ("10: a\n'10': b", 2, "duplicate key"),
    ("'10': a\n10: b", 2, "duplicate key"),
    ("a:\n\tb: 1", 2, "a tab"),
    ("a: x\n \ty", 2, "a tab"),
    ("a: 1\n---\nb: 2", 2, "second document"),
    ("a: 1\nb: !!set {x}", 2, "tags"),
    ("a: &x\n  - *x", 2, "recursive"),
    ("a: *x", 1, "no anchor"),
    ("a: &x {b: 1}\nc: {<<: *x}", 2, "merge keys"),
    ("a: {{b}}", 1, "a key must be"),
    ("a: 1\nb: \0", 2, "control character"),
    ("a: 1\nb: \x1b", 2, "control character"),
    ("a: 1\nb: [1, 2\n", 2, "not valid YAML"),
    ("a: b: c", 1, "not valid YAML"),
    ("a: 1\nb: " + "9" * 5000, 2, "100 digits"),
    ("[" * 65 + "]" * 65, 1, "64 levels"),
    (aliases(70, "[*]"), 64, "64 levels"),
    (aliases(12, "[*, *, *, *, *, *, *, *, *, *]"), 6, "200,000"),
]


@pytest.mark.parametrize(("text", "line", "cause"), BAD_YAML, ids=range(len(BAD_YAML)))
def test_bad_yaml_gives_line_and_cause(saved, either_parser, text, line, cause):
    with pytest.raises(InputError, match=f"f:{line}: .*{cause}"):
        read_yaml(saved(text))


BAD_JSON = [
    ("[1, 2,]", 1, "no comma before"),
    ("// note\n[]", 1, "no comments"),
    ('{"a": 1,\n "a": 2}', None, "duplicate key 'a'"),
    ('{"a": 1,\n "b": }', 2, "not valid JSON"),
    ("[1,\nNaN]", 2, "not a number"),
    ("", 1, "is empty"),
    ("[" + "9" * 5000 + "]", None, "4,300 digits"),
    ("[" * 65 + "]" * 65, None, "64 levels"),
    ("[" * 100_000, None, "64 levels"),
]


@pytest.mark.parametrize(("text", "line", "cause"), BAD_JSON, ids=range(len(BAD_JSON)))
def test_bad_json_gives_line_and_cause(saved, text, line, cause):
    with pytest.raises(InputError, match=f"f:{line}: .*{cause}" if line else f"f: .*{cause}"):
        read_json(saved(text))


@pytest.mark.parametrize("read", [read_yaml, read_json])
def test_nesting_up_to_the_limit_is_read(saved, read):
    text = "[" * 64 + "]" * 64
    assert repr(read(saved(text))) == text


def test_values_up_to_the_limit_are_read(saved, monkeypatch):
    monkeypatch.setattr(yaml_json, "MAX_VALUES", 4)
    assert read_yaml(saved("[1, 2, 3]")) == [1, 2, 3]
    with pytest.raises(InputError, match="limit of 4 values"):
        read_yaml(saved("[1, 2, 3, 4]"))


def test_entries_know_their_lines_also_after_pickling(saved, either_parser):
    path = saved("# note\na: &shared 1\nb:\n  - x\n\n  - {c: *shared}\n")
    for data in (read_yaml(path), pickle.loads(pickle.dumps(read_yaml(path)))):
        assert (type(data), type(data["b"])) == (Table, Items)
        places = [data.place, data.where("b"), data.where("absent"), data["b"].where(0), data["b"].where(1)]
        assert places == [f"{path}:{line}" for line in (2, 3, 2, 4, 6)]
        copy = plain(data)
        assert copy == {"a": 1, "b": ["x", {"c": 1}]}
        assert (type(copy), type(copy["b"]), type(copy["b"][1])) == (dict, list, dict)


def test_dumped_yaml_is_readable():
    data = {"z": 1, "rows": [[1, 2], []], "steps": [{"move": {"type": "go", "to": 0}, "ok": False}]}
    assert dump_yaml(data) == "z: 1\nrows: [[1, 2], []]\nsteps:\n  - {move: {type: go, to: 0}, ok: false}\n"


def test_text_that_looks_like_something_else_survives_dumping(saved):
    words = [
        "no",
        "tRuE",
        "1e3",
        "09",
        "0o7",
        "",
        "~",
        "<<",
        "a\tb",
        "\tx\n\ty",
        "\x85\u2028",
        "a: b",
        "9" * 200,
    ]
    data = {"list": words, "keys": dict.fromkeys(words, 1), "pair": Items([Table(a=1)])}
    assert read_yaml(saved(dump_yaml(data))) == data


def any_value(rng, depth):
    def text():
        return "".join(rng.choices("ab1.e-?:#&*!|>'\"%@`,[]{} \t\n\r\\\0\x85\ufeff♠", k=rng.randrange(5)))

    if depth and rng.random() < 0.6:
        inner = [any_value(rng, depth - 1) for _ in range(rng.randrange(4))]
        return rng.choice([inner, {text(): value for value in inner}])
    return rng.choice([None, True, rng.randrange(-9, 99), 10.0 ** rng.randrange(-30, 30), text(), text()])


def test_any_data_reads_back_equal(saved, either_parser):
    rng = random.Random(1)
    for _ in range(150):
        data = any_value(rng, 4)
        assert read_yaml(saved(dump_yaml(data))) == data


def test_lines_end_only_at_line_ends(saved):
    path = saved("♠♠\r\n\r\n  \r\nb\u2028c\r\nlast".encode("utf-16"))
    assert all_lines(path) == [(1, "♠♠"), (4, "b\u2028c"), (5, "last")]


def test_json_text_that_yaml_spells_otherwise_is_read(saved):
    data = {"a\\": ["🂡", '\x7f\x85\u2028\t"/', "#: x"], "b": -1.5e-7}
    for ascii_only in (True, False):
        assert read_json(saved(json.dumps(data, indent="\t", ensure_ascii=ascii_only))) == data


def test_a_cut_off_gzip_gives_what_is_there(saved):
    whole = gzip.compress(b"one\ntwo\nthree\n", compresslevel=0)
    seen = []
    with pytest.raises(CutOff, match="cut off"):
        for line in lines(saved(whole[: whole.index(b"ree")])):
            seen.append(line)
    assert seen == [(1, "one"), (2, "two")]


def test_a_plain_file_cut_inside_a_character_is_read_up_to_there(saved):
    reader = lines(saved("one\nA♠".encode()[:-1]))
    assert next(reader) == (1, "one")
    with pytest.raises(CutOff, match="cut off"):
        next(reader)


def test_a_damaged_gzip_is_not_taken_for_a_cut(saved):
    with pytest.raises(InputError, match="damaged"):
        all_lines(saved(gzip.compress(b"one\n", compresslevel=0).replace(b"one", b"two")))


def test_limits_on_lines(saved, monkeypatch):
    with pytest.raises(InputError, match="f:2: the line is longer than the limit of 2 MiB"):
        all_lines(saved(b"a\n" + b"x" * (files.MAX_LINE + 1) + b"\n"))
    monkeypatch.setattr(files, "MAX_STREAM", 1000)
    with pytest.raises(InputError, match="larger than the limit"):
        all_lines(saved(gzip.compress(b"\n" * 1001)))


def test_lines_do_not_hold_the_file_in_memory(saved):
    path = saved(gzip.compress((b"x" * 999 + b"\n") * 20_000, compresslevel=1))
    tracemalloc.start()
    try:
        assert sum(1 for _ in lines(path)) == 20_000
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()


def test_writing_makes_folders_and_compresses_by_name(tmp_path):
    write_text(tmp_path / "a/b/f.txt", "A♠\n")
    assert (tmp_path / "a/b/f.txt").read_bytes() == "A♠\n".encode()
    with writing(tmp_path / "f.gz") as stream:
        stream.write("A♠\n")
    assert gzip.decompress((tmp_path / "f.gz").read_bytes()) == "A♠\n".encode()


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(saved, tmp_path):
    path = saved("old")
    with pytest.raises(KeyboardInterrupt), writing(path) as stream:
        stream.write("new")
        raise KeyboardInterrupt
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


def test_unwritable_places_are_named(saved, tmp_path):
    with pytest.raises(InputError, match="is a folder"):
        write_text(tmp_path, "x")
    with pytest.raises(InputError, match="is not a folder"):
        write_text(saved("a file") / "below", "x")


@posix
def test_permissions_and_links_are_kept(tmp_path):
    usual, path, link = tmp_path / "usual", tmp_path / "new", tmp_path / "link"
    usual.write_text("")
    write_text(path, "x")
    assert path.stat().st_mode == usual.stat().st_mode
    path.chmod(0o600)
    link.symlink_to(path)
    write_text(link, "y")
    assert (link.is_symlink(), path.read_text(), path.stat().st_mode & 0o777) == (True, "y", 0o600)


@posix
def test_pipes_and_descriptors_are_written_in_place(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with open(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_text(tmp_path / "pipe", "through")
        assert reader.read() == b"through"
    with open(tmp_path / "redirected", "a+") as stream:
        print("first", file=stream, flush=True)
        write_text(f"/dev/fd/{stream.fileno()}", "second\n")
        stream.seek(0)
        assert stream.read() == "first\nsecond\n"
