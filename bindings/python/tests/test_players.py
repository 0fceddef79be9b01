import math
import subprocess
import sys
import sysconfig
import threading
from pathlib import Path

import pytest
import shisan
from shisan import IllegalMoveError, Position
from support import first_legal

PBRAIN = Path(sysconfig.get_path("scripts")) / "pbrain-shisan"
BOT = """
import shisan

def first_legal(position):
    print(repr(position))
    return position.legal_moves[0]

shisan.serve(first_legal)
"""


def converse(script, commands):
    command = [sys.executable, "-c", script]
    return subprocess.run(command, input=commands, text=True, capture_output=True, timeout=60)


def test_a_served_function_gets_the_rule_and_the_moves_and_its_prints_do_no_harm():
    commands = (
        "ABOUT\nBEGIN\nRECTSTART 9,7\r\nINFO rule 4\nINFO folder x\nBEGIN\nTURN 0,0\nTURN 4,4\n"
        "TAKEBACK 1,0\nTAKEBACK 4,4\nTURN 1,0\nBOARD\n3,3,2\n0,0,1\n2,2,2\nDONE\n"
        "BOARD\n0,0,1\n1,0,1\nDONE\nYXNBEST 2\nRESTART\nTURN 5,5\nEND\nBEGIN\n"
    )
    done = converse(BOT, commands)
    answers = [line.split()[0] for line in done.stdout.splitlines()]
    expected = 'name="first_legal" ERROR OK 0,0 ERROR 1,0 OK OK 2,0 1,0 2,0 UNKNOWN OK 0,0'
    assert (answers, done.returncode) == (expected.split(), 0)
    seen = [eval(line, {"Position": Position}) for line in done.stderr.splitlines()]
    assert ["".join(position.moves) for position in seen] == [
        *["", "a7e3", "a7b7", "d4a7c5"],
        *["", "f2"],
    ]
    assert {(position.rule, position.size) for position in seen} == {("renju", (9, 7))}
    assert seen[4].stone("a7") == seen[4].stone("b7") == seen[4].to_move


def test_a_served_function_that_plays_on_a_stone_is_named():
    done = converse("import shisan; shisan.serve(lambda position: 0)", "START 15\nTURN 0,0\n")
    assert (done.stdout, done.returncode) == ("OK\n", 1)
    assert "occupied" in done.stderr and "<lambda> returned 0 for Position('a15'" in done.stderr


def moves(result):
    return [record.position().moves for record in result.games]


def test_a_function_plays_the_same_games_as_its_program():
    Path("bot.py").write_text(BOT)
    threads = set()

    def spoiler(position):
        threads.add(threading.current_thread())
        position.play(move := first_legal(position))
        return move

    options = {"games": 4, "nodes": 3e2, "rule": "renju", "size": (11, 12), "seed": 3}
    served = shisan.match(f'"{sys.executable}" bot.py', PBRAIN, **options)
    direct = shisan.match(spoiler, PBRAIN, **options)
    assert moves(served) == moves(direct) and threads == {threading.current_thread()}
    assert (direct.wins, direct.losses, direct.draws, direct.elo) == (0, 4, 0, -math.inf)
    assert [game.black for game in direct.games] == ["spoiler", "pbrain-shisan"] * 2
    assert "spoiler against pbrain-shisan: 0 wins, 4 losses" in str(direct)


def test_the_elo_is_that_of_the_games_and_a_seed_repeats_them():
    result = shisan.match(2, 1, games=20, nodes=2000)
    winners = [game.black if game.result[0] == "B" else game.white for game in result.games]
    assert (result.wins, result.draws) == (winners.count("level 2"), 0)
    assert result.elo == pytest.approx(400 * math.log10(result.wins / result.losses))
    assert result.elo > 0 and 0 < result.elo_error
    assert moves(shisan.match(2, 1, games=4, nodes=2000)) == moves(result)[:4]


def test_a_match_takes_openings_and_stops_on_a_decision():
    Path("openings.txt").write_text("h8i9\n")
    listed = shisan.match(1, 1, games=2, openings=Path("openings.txt"))
    assert [game[:2] for game in moves(listed)] == [["h8", "i9"]] * 2
    tested = shisan.match(shisan.Engine(), first_legal, nodes=100, sprt=(0, 200))
    assert tested.accepted == "H1" and tested.wins == len(tested.games) < 100


@pytest.mark.parametrize(
    ("player", "options", "kind", "cause"),
    [
        (lambda position: 1 / 0, {}, ZeroDivisionError, "division"),
        (lambda position: position.moves[0], {}, IllegalMoveError, "occupied"),
        (lambda position: None, {}, TypeError, "returned None"),
        (7, {}, ValueError, "level must be"),
        (None, {}, TypeError, "a player is"),
        ("./missing", {}, FileNotFoundError, "missing"),
        (1, {"games": 0}, ValueError, "games"),
    ],
)
def test_a_fault_ends_the_match_and_is_named(player, options, kind, cause):
    with pytest.raises(kind, match=cause):
        shisan.match(player, 1, **options)


def test_the_example_learns_and_plays(repository, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    example = [sys.executable, repository / "examples/train_policy.py"]
    text = subprocess.check_output([*example, "--games=20", "--match=2"], text=True)
    shares = [int(line.split()[4][:-1]) for line in text.splitlines() if line.startswith("epoch")]
    assert shares[-1] > max(shares[0], 20) and "Policy against level 1" in text
