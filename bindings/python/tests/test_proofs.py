import pickle
import random
from pathlib import Path

import pytest
import shisan
from shisan import Engine, Position, Proof
from support import NEEDS_QUIET_MOVES, run

POSITION = Position(NEEDS_QUIET_MOVES)


def test_a_proof_is_resumed_saved_and_verified_and_beats_any_defence():
    engine, seen = Engine(), []
    first = engine.prove(POSITION, winner="black", nodes=1, progress=seen.append)
    assert (first.verdict, bool(first), first.proof) == ("unknown", False, None)
    assert {defence.standing for defence in first.defences} >= {"lost", "open"}
    assert sorted(defence.move for defence in first.defences) == sorted(POSITION.legal_moves)
    assert seen[-1].defences == first.defences
    done = engine.prove(POSITION, winner="black", nodes=1e8, resume=first.work)
    assert done and done.nodes > first.nodes and done.work is None
    assert {defence.standing for defence in done.defences} == {"lost"}
    Path("a.proof").write_bytes(done.proof.to_bytes())
    assert run("shisan", "verify", "a.proof", "--for", "black").returncode == 0
    check = shisan.verify(done.proof)
    assert check and (check.positions, check.winners) == ([POSITION], ["black"])
    proof = pickle.loads(pickle.dumps(Proof("a.proof")))
    assert (proof.position, proof.winner, proof.line) == (POSITION, "black", done.proof.line)
    assert proof.answer() is None
    for rng in map(random.Random, range(10)):
        game = POSITION.copy()
        while not game.outcome:
            game.play(rng.choice(game.legal_moves))
            game.play(proof.answer(game.moves[len(POSITION.moves) :]))
        assert game.outcome.winner == "black"


def test_a_carpets_move_is_tried_first():
    carpet = shisan.Record(Position("h8h9j10"))
    assert Engine().prove(Position("h8h9"), nodes=2e5, carpet=carpet).move == "j10"


def test_what_does_not_fit_is_refused():
    engine = Engine()
    work = engine.prove(POSITION, winner="black", nodes=1).work
    for options, cause in [
        ({"resume": work}, "another position, rule or side"),
        ({"resume": work[:-20], "winner": "black"}, "damaged"),
        ({"carpet": shisan.Record(Position(rule="renju"))}, "another rule"),
        ({"winner": "red"}, "black or white"),
    ]:
        with pytest.raises(ValueError, match=cause):
            engine.prove(POSITION, **options)
    with pytest.raises(ValueError, match="the data"):
        Proof(b"nonsense")
    with pytest.raises(ZeroDivisionError):
        engine.prove(Position(), nodes=1e12, progress=lambda _: 1 / 0)
