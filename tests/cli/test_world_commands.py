"""`wumpus convert` and `wumpus generate`."""

import errno
from pathlib import Path

import pytest
from command_line import wumpus

from wumpus_reasoner import generate_world, load_rules, load_worlds
from wumpus_reasoner.arena.filters import gold_reachable, solvable
from wumpus_reasoner.cli.options import WRITTEN_FORMAT_HELP
from wumpus_reasoner.worlds.formats.catalogue import FORMATS

FILES = {
    "in/one.txt": "size 3\nwumpus 3 3\ngold 2 1\n",
    "in/more/two.txt": "NEW 2\nG 2 2\nEND\nNEW 3\nG 2 2\nP 2 2\nEND\n",
    "wide.lay": ".,A,G\n",
    "bad.txt": "--\n-\n--\n",
}


@pytest.fixture(autouse=True)
def _folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def files_in(folder):
    return {path.as_posix(): path.read_text() for path in Path(folder).rglob("*") if path.is_file()}


def generated(options):
    assert wumpus(f"generate {options} --out set.cave --force").code == 0
    return load_worlds("set.cave")


def test_convert_prints_a_native_file():
    assert wumpus("convert in/one.txt") == (
        0,
        "wumpus-cave 1\nrules wsu\n\n. . W\n. . .\nA G .\n",
        "",
    )


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_is_offered_written_and_generated(format):
    assert format in WRITTEN_FORMAT_HELP
    assert wumpus(f"convert in/one.txt --to {format} --out new").code == 0
    assert load_worlds("new", format=format) == load_worlds("in/one.txt")
    assert wumpus(f"generate --format {format} --size 6 -n 2 --out set").code == 0
    found = [(w.size, w.rules) for file in files_in("set") for w in load_worlds(file)]
    assert found == [((6, 6), FORMATS[format].rules or "aima")] * 2


def test_a_folder_keeps_its_shape_and_a_loss_needs_consent():
    refused = wumpus("convert in --to malmo --out out")
    assert (refused.code, Path("out").exists()) == (2, False)
    allowed = wumpus("convert in --to malmo --out out --allow-loss")
    for result in (refused, allowed):
        assert "two.txt#2: " in result.err
        assert "loses the gold at (2,2)" in result.err
    assert sorted(files_in("out")) == ["out/more/two-1.xml", "out/more/two-2.xml", "out/one.xml"]


def test_one_file_in_the_way_stops_them_all_until_forced():
    Path("out").mkdir()
    Path("out/world-2.cave").write_text("mine")
    assert "--force" in wumpus("generate -n 3 --out out").err
    assert files_in("out") == {"out/world-2.cave": "mine"}
    assert wumpus("generate -n 3 --out out --force").code == 0
    assert [len(load_worlds(file)) for file in files_in("out")] == [1, 1, 1]


def test_a_full_disk_changes_nothing(monkeypatch):
    wumpus("generate -n 3 --out out")
    before, write = files_in("out"), Path.write_text

    def fill_up(path, text, **options):
        if path.stem == "world-3":
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, text, **options)

    monkeypatch.setattr(Path, "write_text", fill_up)
    result = wumpus("generate -n 3 --seed 1 --out out --force")
    assert (result.code, result.err) == (2, "error: out: no space left on device\n")
    assert files_in("out") == before


def test_a_seed_gives_one_set_that_shares_nothing_with_the_next():
    first = generated("-n 5 --seed 1 --size 6")
    assert first[0] == generate_world(seed=1, size=6)
    assert generated("-n 3 --seed 1 --size 6") == first[:3]
    assert not set(first) & set(generated("-n 5 --seed 2 --size 6"))


def test_filters_keep_exactly_the_worlds_that_pass():
    rules, drawn = load_rules("aima"), generated("-n 25")
    for option, passes in {"--reachable": gold_reachable, "--solvable": solvable}.items():
        kept = [world for world in drawn if passes(world, rules)]
        assert 0 < len(kept) < len(drawn)
        assert generated(f"-n {len(kept)} {option}") == kept


def test_start_gold_and_settings():
    worlds = generated("-n 9 --start 2,3 --gold 4,1 --set pit_count=5")
    assert {(w.start, *w.gold, len(w.pits)) for w in worlds} == {((2, 3), (4, 1), 5)}
    assert len({world.start for world in generated("-n 9 --start random")}) > 1
    assert "play these with --rules bth --set arrows=2" in (
        wumpus("generate --format bth --set arrows=2").err
    )


def test_caves_that_the_format_cannot_hold_are_skipped_and_counted():
    result = wumpus("generate --rules uci --format wsu -n 5 --out set/")
    assert "because the wsu format holds only square caves" in result.err
    assert len(files_in("set")) == 5


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("convert in/one.txt --out wide.lay", "give --force"),
        ("convert in/one.txt new.xml", "put --out before it"),
        ("convert in bad.txt --out new/", "bad.txt, line 2"),
        ("convert in --to uci --out new.txt", "holds one world, and there are 3"),
        ("convert in/one.txt in/one.txt --out new/", "two worlds would get this name"),
        ("convert wide.lay --to bth --allow-loss", "only square caves"),
        ("convert wide.lay --to uci", "moves from (2,1) to (1,1)"),
        ("convert wide.lay --to ucii", "did you mean 'uci'"),
        ("convert wide.lay --out bad.txt/new.cave", "bad.txt: this is not a folder"),
        ("generate --reachable --set pit_prior=1 --tries 30 -o new", "Kept none of 30"),
        ("generate --rules hcmus --format uci --tries 9", "cannot mark the start"),
        ("generate -n 0", "--count must be at least 1"),
        ("generate -n 1000000", "--limit work=N"),
        ("generate --size 1000", "--limit cells=N"),
        ("generate --gold 9,9", "outside the 4x4 cave"),
        ("generate --gold 1,1", "allow no gold at (1,1)"),
        ("generate --start middle", "--start is a cell"),
        ("generate --set pit_pror=0.1", "did you mean 'pit_prior'"),
        ("generate --set pit_prior=2", "from 0 to 1"),
    ],
)
def test_bad_input_writes_nothing(line, cause):
    code, out, err = wumpus(line)
    assert (code, out) == (2, "")
    assert cause in err
    assert files_in(".") == FILES


def test_the_limit_on_files_counts_bytes_and_may_be_generous():
    Path("a.txt").write_text("# " + "é" * 50 + "\nsize 4\nwumpus 4 4\ngold 2 1\n", "utf-8")
    assert "--limit file_bytes=N" in wumpus("convert a.txt --limit file_bytes=100").err
    assert wumpus("convert a.txt --limit file_bytes=1,000,000,000,000").code == 0


def test_a_random_start_is_no_change_to_rules_that_allow_one():
    assert wumpus("generate --rules malmo --start random").err == ""
    assert "--set start=anywhere" in wumpus("generate --start random").err
