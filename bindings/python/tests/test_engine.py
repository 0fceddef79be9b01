import json
import multiprocessing
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import shisan
from shisan import Engine, Position, Report
from support import BLACK_WINS, LEVEL, run

HOUR = 3_600_000


def test_a_search_is_the_toolboxs_own() -> None:
    theirs = json.loads(run("shisan", "analyse", LEVEL, "--nodes", "20000", "--json").stdout)
    ours = Engine().search(Position(LEVEL), nodes=20_000, lines=len(theirs["lines"]))
    assert (ours.depth, ours.nodes) == (theirs["depth"], theirs["nodes"])
    assert [line.moves for line in ours.lines] == [line["line"] for line in theirs["lines"]]


def test_the_time_of_the_quickest_search_is_not_zero() -> None:
    report = Engine().search(Position(LEVEL), nodes=1)
    assert isinstance(report.ms, float) and report.ms > 0


def test_forced_results_are_signed() -> None:
    three = Position("h8a1i8c1j8e1")
    win = Engine().search(three, depth=4)
    assert (win.score.plies, win.score.points, str(win.score)) == (3, None, "+M3")
    three.play(win.best_move)
    assert str(Engine().search(three, depth=4).score) == "-M2"


def test_progress_comes_in_the_callers_thread_and_ends_with_the_result() -> None:
    seen = []
    report = Engine(threads=2).search(
        Position(LEVEL), depth=5, progress=lambda now: seen.append((threading.get_ident(), now))
    )
    assert {thread for thread, _ in seen} == {threading.get_ident()}
    assert len(seen) > 2 and seen[-1][1] == report


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="it needs fork")
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_forked_process_can_use_or_drop_an_engine_that_has_searched_on_threads() -> None:
    engines = [Engine(threads=2) for _ in range(2)]
    assert all(engine.search(Position(LEVEL), depth=5).depth == 5 for engine in engines)

    def in_child() -> None:
        assert engines[0].search(Position(LEVEL), depth=6).depth == 6
        engines.clear()

    child = multiprocessing.get_context("fork").Process(target=in_child, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0


def test_excluded_moves_levels_and_seeds_change_the_move() -> None:
    engine, position = Engine(), Position(LEVEL)
    best = engine.search(position, nodes=2000).best_move
    assert engine.search(position, nodes=2000, exclude=[best]).best_move != best
    moves = [engine.search(position, level=1, seed=seed % 10).best_move for seed in range(20)]
    assert moves[:10] == moves[10:] and len(set(moves)) > 1


def test_a_level_varies_unless_it_is_given_a_seed() -> None:
    engine, position = Engine(), Position("h8")
    assert len({engine.search(position, level=1, nodes=2000).best_move for _ in range(60)}) > 1


def test_four_threads_search_at_once_until_they_are_stopped() -> None:
    engines, all_searching = [Engine() for _ in range(4)], threading.Barrier(5, timeout=60)
    met = set()

    def search(engine: Engine) -> Report:
        def meet(report: Report) -> None:
            if report.depth == 3 and engine not in met:
                met.add(engine)
                all_searching.wait()

        return engine.search(Position(LEVEL), ms=HOUR, progress=meet)

    with ThreadPoolExecutor(4) as pool:
        reports = pool.map(search, engines)
        try:
            all_searching.wait()
            with pytest.raises(RuntimeError, match="busy"):
                engines[0].clear()
        finally:
            for engine in engines:
                engine.stop()
        assert all(report.best_move in Position(LEVEL).legal_moves for report in reports)


@pytest.mark.parametrize(
    "job",
    [
        lambda engine: engine.search(Position(LEVEL), ms=HOUR),
        lambda engine: engine.review(Position(LEVEL), ms=HOUR),
        lambda _: next(shisan.selfplay(1, nodes=100_000)),
    ],
)
def test_ctrl_c_ends_a_job_and_the_engine_goes_on(job: Callable[[Engine], object]) -> None:
    engine, timer = Engine(), threading.Timer(0.05, signal.raise_signal, [signal.SIGINT])
    # A shell starts a background job with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        job(engine)
    assert engine.search(Position(LEVEL), depth=3).depth == 3


def test_an_exception_in_progress_ends_the_search() -> None:
    with pytest.raises(ZeroDivisionError):
        Engine().search(Position(LEVEL), ms=HOUR, progress=lambda _: 1 / 0)


def test_a_proof_verifies_and_a_false_one_does_not(repository: Path) -> None:
    position = Position(BLACK_WINS, "renju")
    solution = Engine().solve(position, nodes=5_000_000)
    assert solution and shisan.verify(solution.proof).positions == [position]
    assert shisan.verify(solution.proof) and shisan.verify(
        repository / "tests/analysis/proof-1.sgf"
    )
    for move in solution.line:
        position.play(move)
    assert position.outcome.winner == "black"
    # Without its first stone, black's attack no longer works.
    forged = shisan.verify(solution.proof.replace("[hh]", "[aa]", 1))
    assert not forged and list(forged.flaws) == [0]


def test_the_solver_tells_no_win_from_no_answer() -> None:
    assert Engine().solve(Position("h8"), fours_only=True).verdict == "no-forcing-win"
    unknown = Engine().solve(Position(BLACK_WINS, "renju"), nodes=1)
    assert (bool(unknown), unknown.verdict, unknown.proof) == (False, "unknown", None)


def test_a_review_marks_a_copy_of_the_record() -> None:
    record, done = shisan.Record(Position("h8a1i8c1j8e1a15")), []
    review = Engine().review(record, nodes=2000, progress=done.append)
    last = review.moves[-1]
    assert (last.number, last.player, last.move, last.mark) == (7, "black", "a15", "missed-win")
    assert [node.move for node in review.record.main_line[5].children] == ["a15", last.better]
    assert done[-1] == 7 and record.main_line[-1].comment == ""


def test_a_network_file_is_loaded_or_refused(repository: Path) -> None:
    network = repository / "nets/shisan.net"
    loaded, built_in = (
        e.search(Position(LEVEL), depth=4) for e in (Engine(network=network), Engine())
    )
    assert loaded.lines == built_in.lines
    Path("cut.net").write_bytes(network.read_bytes()[:1000])
    with pytest.raises(ValueError, match="cut.net.*cut off"):
        Engine(network="cut.net")
    with pytest.raises(FileNotFoundError, match="missing.net"):
        Engine(network="missing.net")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Engine(threads=0), "threads must be"),
        (lambda: Engine(memory_mb=-1), "memory_mb must be"),
        (lambda: Engine().search(Position(), ms=float("nan")), "ms must be"),
        (lambda: Engine().search(Position(), ms=1e300), "ms must be"),
        (lambda: Engine().search(Position(), nodes=0.5), "nodes must be"),
        (lambda: Engine().search(Position(), depth=0), "depth must be"),
        (lambda: Engine().search(Position(), lines=0), "lines must be"),
        (lambda: Engine().search(Position(), level=7), "level must be"),
        (lambda: Engine().search(Position(), level=2, lines=2), "one line only"),
        (lambda: Engine().search(Position("a1a2b1b2c1c2d1d2e1")), "the game is over"),
        (lambda: Engine().solve(Position("a1a2b1b2c1c2d1d2e1")), "the game is over"),
        (lambda: Engine().solve(Position(white="a1b1c1d1e1")), "a five stands"),
        (lambda: shisan.verify("(;SZ[15];B[hh])"), "proof"),
        (lambda: shisan.verify(""), "no SGF tree"),
    ],
)
def test_bad_input_names_its_cause(call: Callable[[], object], cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        call()


def test_defences_are_listed_only_against_a_threat() -> None:
    found = Engine().defences(Position("h8a1i8c1j8"), nodes=100_000, fours_only=True)
    assert (found.holding, found.undecided) == (["g8", "k8"], [])
    assert found.threat.proof and shisan.verify(found.threat.proof)
    quiet = Engine().defences(Position("h8"), fours_only=True)
    assert (quiet.threat.verdict, quiet.holding, quiet.undecided) == ("no-forcing-win", None, None)


@pytest.mark.parametrize(("excluded", "other"), [("g8", "k8"), ("k8", "g8")])
def test_one_open_four_is_found_without_the_other(excluded: str, other: str) -> None:
    report = Engine().search(Position("h8a1i8c1j8e1"), nodes=2000, exclude=excluded)
    assert (report.best_move, report.score.plies) == (other, 3)
