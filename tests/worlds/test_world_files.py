from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from small_worlds import read

from wumpus_reasoner.errors import FileError, LimitExceeded, WumpusError
from wumpus_reasoner.worlds.reading import load_worlds, world_files
from wumpus_reasoner.worlds.world import World, textbook_cave
from wumpus_reasoner.worlds.writing import dump_worlds

TEXTBOOK = {
    "uci": "4 4\n0 2\n1 2\n3\n2 0\n2 2\n3 3\n",
    "wsu": "size 4\nwumpus 1 3\ngold 2 3\npit 3 1\npit 3 3\npit 4 4\n",
}
DRAWN = {
    "bth": "NEW 4\nP 3 1\nW 1 3\nG 2 3\nP 3 3\nP 4 4\nEND\n",
    "hcmus": "4\nS.-.B.P\nW.BGS.P.B\nS.-.B.-\nA.B.P.B\n",
    "dash": "---P\nWGP-\n----\n--P-\n",
    "arizona": ".,.,.,P\nW,G,P,.\n.,.,.,.\nA,.,P,.\n",
    "native": "wumpus-cave 1\nrules wsu\n. . . P\nW G P .\n. . . .\nA . P .\n",
    "malmo": dump_worlds(textbook_cave(), "malmo")[0],
}
RESAVINGS = {
    "as is": lambda text: text,
    "crlf and bom": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "upper case": str.upper,
    "no final newline": str.strip,
    "tabs and blanks": lambda text: text.replace(" ", "\t\xa0").replace("\n", " \n\n  "),
    "commas": lambda text: text.replace(" ", ",").replace("\n", ",,\n"),
    "title": lambda text: "My cave\n-------\n" + text,
    "numbered title": lambda text: "World 3\n" + text,
    "title with a keyword": lambda text: "Wumpus world, 4x4\n" + text,
    "version as title": lambda text: "v1.0\n" + text,
    "title with a year": lambda text: "Wumpus 2020\n" + text,
    "title with two numbers": lambda text: "World 1, 2\n" + text,
    "title above a bom": lambda text: "Map\n\ufeff" + text,
    "lower case": str.lower,
    "fenced": lambda text: f"```text\n{text}```\n",
    "comments": lambda text: "# 5 5\n" + text.replace("\n", " // 1 note\n"),
}


@pytest.fixture
def load(tmp_path):
    def load(text, **options):
        [world] = read(tmp_path, text, **options)
        return world

    return load


@pytest.mark.parametrize("format", TEXTBOOK | DRAWN)
def test_files_as_people_save_them(load, format):
    for name, resave in RESAVINGS.items():
        if (format, name) == ("malmo", "commas"):
            continue
        world = load(resave((TEXTBOOK | DRAWN)[format]))
        assert world == textbook_cave(), name
        assert world.rules == ("wsu" if format == "native" else format), name
        assert world.name.endswith("cave.txt")


def test_uci_with_one_side_or_on_one_line(load):
    for text in (TEXTBOOK["uci"], TEXTBOOK["uci"][2:]):
        assert load(text) == load(text.replace("\n", " ")) == textbook_cave()


def test_uci_drops_what_is_off_the_board(load):
    world = load("3 5\n-1 -1\n2 4\n2\n4 2\n1 1")
    assert world == World(3, 5, pits=[(2, 2)], gold=[(3, 5)])
    assert world.warnings == ("Dropped the wumpus and 1 pit outside the 3x5 cave.",)


def test_wsu_says_what_it_assumed(load):
    world = load("Width 6\nwumpus 1 3\ngold 2 3")
    assert world.size == (4, 4)
    assert world.warnings == (
        "Skipped line 1, 'Width 6', as a title.",
        "There is no size line, so the cave is 4x4.",
    )


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (" \n", None, "empty"),
        ("Dear diary,\nno caves today", 1, "does not look like a world"),
        ("4 4\n0 2\n", 2, "ends before the x and y of the gold"),
        ("4 4\n0 2\n1 2\n2\n2 0\n", 4, "promises 2 pits, but the list has 1"),
        ("4 4\n0 2\n1 2\n0\n2 0\n", 4, "promises 0 pits, but the list has 1"),
        ("4 4\n0 2\n1 2\n99999999999999\n", 4, "the list has 0"),
        ("4 4\n0 2.5\n1 2\n0\n", 2, "x and y of the wumpus"),
        ("4x4\n0 2\n1 2\n0\n", 1, "width and height"),
        ("four four\n1 2\n1 2\n1\n2 0\n", 4, "x and y of the gold"),
        ("0 4\n0 2\n1 2\n0\n", 1, "at least 1"),
        ("4 4\n\n0 2\n1 2\n1\n0 0\n", 6, "pit is on the start"),
        ("size 4\nwumpus 1 1\n", 2, "wumpus is on the start"),
        ("size 4\npit 0 2\n", 2, "outside the 4x4 cave"),
        ("size 4\npit 2\n", 2, "such as 'pit 3 1'"),
        ("size four\npit 2 2\n", 1, "such as 'size 4'"),
        ("sise 6\npit 2 2\n", 1, "did you mean 'size'"),
        ("pot 1 2\ngold 2 2\n", 1, "did you mean 'pit'"),
        ("size 4\ngold 2 2\nsize 5\n", 3, "already given on line 1"),
        ("size 4\npit 2 " + "9" * 5000, 2, "expected a line"),
    ],
)
def test_faults_name_their_line_and_cause(load, text, line, cause):
    with pytest.raises(FileError, match=cause) as caught:
        load(text)
    assert caught.value.line == line
    assert len(caught.value.cause) < 200


@pytest.mark.parametrize("text", ["100000 100000\n0 2\n1 2\n0", "size 100000"])
def test_a_huge_cave_is_refused(load, text):
    with pytest.raises(LimitExceeded, match=r"cave\.txt, line 1: .* 'cells'"):
        load(text)


def test_a_named_format_wins(load):
    assert load(TEXTBOOK["wsu"], format="WSU") == textbook_cave()
    with pytest.raises(FileError):
        load(TEXTBOOK["wsu"], format="uci")
    with pytest.raises(WumpusError, match="did you mean 'uci'"):
        load(TEXTBOOK["uci"], format="ucii")


@settings(max_examples=settings().max_examples // 2)
@given(
    st.lists(st.sampled_from([*"0124\n\n#x-", "size", "pit", "gold", "-1"])).map(" ".join),
    st.sampled_from([None, *TEXTBOOK]),
)
def test_any_text_is_read_or_refused(tmp_path, text, format):
    (tmp_path / "cave").write_text(text)
    with suppress(WumpusError):
        assert load_worlds(tmp_path / "cave", format=format)


@settings(max_examples=settings().max_examples // 2)
@given(
    st.sampled_from(sorted(DRAWN.items())),
    st.floats(0, 1),
    st.integers(0, 9),
    st.text('AWPx.,-_09 \n<>"&#', max_size=3),
    st.booleans(),
)
def test_a_damaged_file_is_read_or_refused(tmp_path, sample, where, cut, inserted, named):
    format, text = sample
    at = int(where * len(text))
    (tmp_path / "cave").write_text(text[:at] + inserted + text[at + cut :])
    with suppress(WumpusError):
        assert load_worlds(tmp_path / "cave", format=format if named else None)


def test_folders_expand_in_natural_order(tmp_path):
    names = ["a/w2.txt", "a/W10.txt", "b2/x", "b10/x"]
    for name in [*reversed(names), ".git/x", "a/.DS_Store"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    found = world_files([tmp_path / "b10" / "x", str(tmp_path)])
    assert [path.relative_to(tmp_path).as_posix() for path in found] == ["b10/x", *names]


def test_missing_paths_and_empty_folders_are_reported_on_loading(tmp_path):
    missing, empty = world_files([tmp_path / "missing", tmp_path])
    with pytest.raises(FileError, match="no such file"):
        load_worlds(missing)
    with pytest.raises(FileError, match="holds no files"):
        load_worlds(empty)
