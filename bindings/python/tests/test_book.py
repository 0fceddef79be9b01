import json
from pathlib import Path

import pytest
import shisan
from shisan import Book, Engine, Position
from support import run

GAMES = """(;SZ[15]PB[Ana Roos]PW[Bo]RE[B+R]DT[2020];B[hh];W[ig];B[jj])
(;SZ[15]PB[Bo]PW[Ana Roos]RE[0]DT[2021];B[hh];W[gi];B[aa])
(;SZ[15]PB[Cy]PW[Bo]RE[W+R]DT[2022];B[hh];W[hg];B[jj])"""


@pytest.fixture
def book() -> Book:
    book = Book("my.book", create=True)
    assert (book.add(shisan.loads(GAMES)), book.add(shisan.loads(GAMES))) == (3, 0)
    return book


def test_a_lookup_counts_as_the_toolbox_does(book: Book) -> None:
    shown = json.loads(run("shisan", "book", "show", "my.book", "h8", "--json").stdout)
    found = book.lookup(Position("h8"))
    assert found and (found.games, found.wins, found.score) == (3, 1, None)
    assert [move.games for move in found.moves] == [2, 1]
    for move, row in zip(found.moves, shown["moves"], strict=True):
        for name in ["move", "points", "wins", "draws", "losses"]:
            assert getattr(move, name) == row[name]
    assert book.lookup(Position("a2b5c9")) is None


def test_games_are_found_by_player(book: Book) -> None:
    position = Position("h8")
    assert [game.date for game in book.games(position)] == ["2022", "2021", "2020"]
    [game] = book.games(position, player="roos", color="white")
    assert game.position().moves == ["h8", "g7", "a15"]
    found = book.lookup(position, player="cy")
    assert found and [move.games for move in found.moves] == [1]
    assert book.players(limit=2) == ["Ana Roos", "Bo"]
    with pytest.raises(ValueError, match="no player named"):
        book.games(position, player="Di")
    with pytest.raises(ValueError, match="needs a player"):
        book.lookup(position, color="black")


def test_a_library_adds_lines_and_no_games() -> None:
    book, won = Book("my.book", create=True), Position("h8a1i8a2j8a3k8a4l8")
    assert (
        book.add(shisan.loads(shisan.dumps(next(shisan.loads("h8a1i8a2j8a3k8a4l8")), "lib"))) == 0
    )
    assert book.lookup(Position("h8a1")) and book.add(won) == 1


def test_an_engine_keeps_its_searches() -> None:
    report = Engine(book="my.book").search(Position("h8i9"), nodes=5000)
    found = Book("my.book").lookup(Position("h8i9"))
    assert found and report.best_move in found.moves[0].points
    assert found.moves[0].score == report.score


def test_a_missing_or_foreign_file_is_refused() -> None:
    with pytest.raises(FileNotFoundError, match=r"missing\.book"):
        Book("missing.book")
    Path("notes.txt").write_text("These are my notes, and no book.")
    with pytest.raises(ValueError, match="not a Shisan book"):
        Book("notes.txt", create=True)
