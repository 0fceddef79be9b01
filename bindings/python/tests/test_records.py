import gzip
import warnings
from pathlib import Path

import pytest
import shisan
from shisan import IllegalMoveError, Position, Record, RecordWarning
from support import run

STUDY = "(;SZ[15]RU[renju]PB[Ana]ZZ[kept];B[hh]C[centre]TR[hh](;W[ig];B[])(;W[hg]))"


def test_a_study_is_a_tree() -> None:
    [record] = shisan.loads(STUDY)
    first = record.root.children[0]
    assert (record.rule, record.size, record.black, record.white) == ("renju", (15, 15), "Ana", "")
    assert (first.move, first.player, first.comment) == ("h8", "black", "centre")
    assert [node.move for node in record.main_line] == ["h8", "i9", "pass"]
    assert first.children[1].position() == Position("h8h9", "renju")
    assert first.children[1].parent == first and record.root.parent is None
    assert record.position().to_move == "white"


def test_edits_are_written_with_all_that_was_read() -> None:
    [record] = shisan.loads(STUDY)
    first = record.main_line[0]
    first.comment, record.white, record.event = "a ] and a \\", "李];B[aa]", "Cup"
    assert first.add("h9") == first.children[1]
    first.add("a1").add("b2")
    with pytest.raises(IllegalMoveError, match="occupied"):
        first.add("h8")
    shisan.write("study.SGF", record)
    [again] = shisan.read("study.SGF")
    assert (again.main_line[0].comment, again.white) == ("a ] and a \\", "李];B[aa]")
    assert again.main_line[0].children[2].children[0].position().moves == ["h8", "a1", "b2"]
    assert b"ZZ[kept]" in shisan.dumps(again) and b"TR[hh]" in shisan.dumps(again)


@pytest.mark.parametrize("format", ["sgf", "pos", "psq", "lib", "jsonl"])
def test_each_format_reads_back(format: str) -> None:
    with warnings.catch_warnings(action="ignore", category=RecordWarning):
        data = shisan.dumps(Position("h8i9a1"), format)
    for content in [data, gzip.compress(data)]:
        assert [record.position().moves for record in shisan.loads(content)] == [["h8", "i9", "a1"]]


def test_every_stored_example_reads_as_in_the_toolbox(repository: Path) -> None:
    paths = sorted((repository / "tests/seeds/records").iterdir())
    assert len(paths) > 5
    for path in paths:
        with warnings.catch_warnings(action="ignore", category=RecordWarning):
            ours = shisan.dumps(shisan.read(path, skip_bad=True))
        run("shisan", "convert", str(path), "--to", "sgf", "--out", f"{path.name}.sgf")
        assert ours == Path(f"{path.name}.sgf").read_bytes()


def test_a_text_is_not_decoded_twice() -> None:
    [record] = shisan.loads("(;CA[gb2312]SZ[15]PB[李];B[hh])")
    assert record.black == "李"


def test_a_bad_game_is_an_error_or_a_warning() -> None:
    games = "h8i9\nh8h8\na1\n"
    with pytest.raises(ValueError, match="line 2.*occupied"):
        list(shisan.loads(games))
    with pytest.warns(RecordWarning, match="line 2.*occupied"):
        assert len(list(shisan.loads(games, skip_bad=True))) == 2


def test_losses_are_warned_of_and_a_failure_keeps_the_old_file() -> None:
    with pytest.warns(RecordWarning, match="variations"):
        shisan.write("games.pos", shisan.loads(STUDY))
    with pytest.raises(ValueError, match="game 2.*set-up"):
        shisan.write("games.pos", [Position("a1"), Record(Position(white="a1b1"))], force=True)
    assert Path("games.pos").read_text() == "h8i9\n"


def test_a_file_is_replaced_only_by_force() -> None:
    Path("study.sgf").write_text(STUDY)
    with pytest.raises(FileExistsError, match="study.sgf exists already.*force=True"):
        shisan.write("study.sgf", Position("a1"))
    assert Path("study.sgf").read_text() == STUDY
    shisan.write("study.sgf", Position("a1"), force=True)
    assert next(shisan.read("study.sgf")).position().moves == ["a1"]
    with pytest.raises(ValueError, match="its name says .lib"):
        shisan.write("study.lib", Position("a1"), "sgf")


def test_an_encoding_is_guessed_or_named_and_a_library_keeps_it() -> None:
    sentence = "黑棋必胜，白棋的防守"
    with pytest.warns(RecordWarning, match="guessed to be GBK"):
        [record] = shisan.loads(f"(;SZ[15];B[hh]C[{sentence}])".encode("gbk"))
    assert sentence.encode("gbk") in shisan.dumps(record, "lib")
    record.main_line[0].comment = "必胜"
    shisan.write("short.lib", record)
    assert next(shisan.read("short.lib", encoding="gbk")).main_line[0].comment == "必胜"
    assert "必胜".encode() in shisan.dumps(record, "lib", encoding="utf-8")
    for format, encoding, cause in [
        ("lib", "cp1251", "has no 必"),
        ("lib", "chinese-ish", "no known encoding"),
        ("sgf", "gbk", "only lib"),
    ]:
        with pytest.raises(ValueError, match=cause):
            shisan.dumps(record, format, encoding=encoding)


def test_a_variation_with_stones_of_its_own_has_no_position() -> None:
    [record] = shisan.loads("(;SZ[15];B[hh](;W[ig])(;AB[aa];W[hg]))")
    with pytest.raises(ValueError, match="sets up stones"):
        record.main_line[0].children[1].position()


def test_bad_files_name_their_cause() -> None:
    with pytest.raises(FileNotFoundError, match="missing.sgf"):
        shisan.read("missing.sgf")
    with pytest.raises(OSError, match="nowhere"):
        shisan.write("nowhere/a.sgf", Position())
    with pytest.raises(ValueError, match="txt.*sgf, pos"):
        shisan.write("a.txt", Position())
    with pytest.raises(TypeError, match="Record"):
        shisan.dumps(["h8"])
    for content, cause in [(b"", "no game"), (b"\x00\x01\x02" * 9, "not a"), ("hello", "not a")]:
        with pytest.raises(ValueError, match=cause):
            list(shisan.loads(content))
