import copy
import itertools
import pickle
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pytest
from shisan import Engine, IllegalMoveError, Position, Record, VectorEnv
from support import RULES, random_game


def test_a_move_is_a_label_a_pair_or_an_action() -> None:
    position = Position(size=(20, 10))
    for move in ["A1", (19, 0), 21, np.int64(22)]:
        position.play(move)
    assert position.moves == ["a1", "t10", "b9", "c9"]
    assert [position.action(move) for move in position.moves] == [180, 19, 21, 22]
    assert [position.stone(move) for move in ["a1", "t10", "a2"]] == ["black", "white", None]
    assert (position.undo(), position.to_move) == ("c9", "white")
    assert position.observation()[1, 9, 0] == position.observation()[0, 0, 19] == 1


@pytest.mark.parametrize(
    ("black", "point", "reason"),
    [
        ("f8g8h9h10", "h8", "double three"),
        ("e8f8g8h9h10h11", "h8", "double four"),
        ("e8f8g8i8j8", "h8", "overline"),
    ],
)
def test_a_forbidden_point_has_its_reason_and_loses(black: str, point: str, reason: str) -> None:
    position = Position(rule="renju", black=black)
    assert position.forbidden[point] == reason
    assert point not in position.legal_moves
    assert Position(black=black).forbidden == {}
    position.play(point)
    assert (position.outcome.winner, position.outcome.reason) == ("white", reason)
    assert position.legal_moves == []


def test_legal_moves_agree_with_the_referee() -> None:
    fouls = 0
    for seed in range(40):
        position = random_game("renju", 9, 44, seed)
        if not position.outcome:
            empty = {position.label(at) for at in range(81) if not position.stone(at)}
            assert set(position.legal_moves) == empty - set(position.forbidden)
            assert list(map(position.label, position.mask().nonzero()[0])) == position.legal_moves
            fouls += len(position.forbidden)
    assert fouls > 10


@pytest.mark.parametrize("rule", RULES)
def test_symmetries_turn_the_board_and_keep_the_outcome(rule: str) -> None:
    position = random_game(rule, (7, 9), 63, 1)
    planes = position.observation()
    for symmetry, image in enumerate(position.symmetries()):
        expected = planes[:, :: -1 if symmetry & 2 else 1, :: -1 if symmetry & 1 else 1]
        assert np.array_equal(image.observation(), expected.swapaxes(1, 2 if symmetry & 4 else 1))
        assert image.outcome.winner == position.outcome.winner
    assert len(set(position.symmetries())) == 8


def test_equal_positions_have_the_same_stones_turn_and_rule() -> None:
    same = [Position("h8i9j8"), Position("j8i9h8"), Position("i9", black="h8j8", first="white")]
    assert same[0] == same[1] and len(set(same[:2])) == 1
    assert same[2] == Position(black="h8j8", white="i9")
    assert len({same[0], same[2], Position("h8i9j8", "renju"), Position("h8i9j8", size=16)}) == 4
    assert same[0] != "h8i9j8"


def test_copies_pickles_and_reprs_keep_the_history() -> None:
    position = Position("a1b2", "caro", (6, 7), black=["c3"], white="d4e4", first="white")
    pickles = [pickle.loads(pickle.dumps(position, protocol)) for protocol in (0, 5)]
    for twin in [position.copy(), copy.deepcopy(position), eval(repr(position)), *pickles]:
        assert twin == position
        assert (twin.undo(), twin.undo(), twin.to_move) == ("b2", "a1", "white")
    assert position.moves == ["a1", "b2"]


def test_a_pass_is_a_move() -> None:
    position = Position("h8 pass i9")
    position.play("pass")
    position.play("a1")
    moves = ["h8", "pass", "i9", "pass", "a1"]
    assert position == Position(black="h8i9a1", first="white")
    assert position.transformed(1).moves == ["h8", "pass", "g9", "pass", "o1"]
    record = Record(position)
    assert [node.move for node in record.main_line] == moves
    assert record.main_line[-1].add("pass").position().to_move == "black"
    for twin in [position.copy(), eval(repr(position)), pickle.loads(pickle.dumps(position))]:
        assert twin.moves == moves
        assert [twin.undo() for _ in moves] == moves[::-1] and twin == Position()


def test_the_picture_has_each_stone_and_its_number() -> None:
    picture = ElementTree.fromstring(Position("a1b2", size=(30, 5), black="c3")._repr_svg_())
    stones = {
        stone.get("transform"): stone.findtext("{*}text") for stone in picture.findall("{*}g")
    }
    assert stones == {"translate(0 4)": "1", "translate(1 3)": "2", "translate(2 2)": None}
    assert [text.text for text in picture.findall("{*}text")][29:] == [
        "ad",
        "5",
        "4",
        "3",
        "2",
        "1",
    ]


@pytest.mark.parametrize(
    ("arguments", "kind", "cause"),
    [
        ({"moves": "h8h8"}, IllegalMoveError, r"move 2 \(h8\).*occupied"),
        ({"moves": "z9"}, IllegalMoveError, "off the board"),
        ({"black": "h8 pass i9"}, IllegalMoveError, "a pass is not a point"),
        ({"moves": "a1a2b1b2c1c2d1d2e1 pass"}, IllegalMoveError, r"move 10 \(pass\).*over"),
        ({"moves": itertools.repeat("pass")}, IllegalMoveError, "at most 10000 moves"),
        ({"moves": ["é8"]}, IllegalMoveError, "a letter and a number"),
        ({"moves": [-1]}, IllegalMoveError, "-1: .*off the board"),
        ({"moves": [225]}, IllegalMoveError, "off the board"),
        ({"moves": [(256, 0)]}, IllegalMoveError, "off the board"),
        ({"moves": [1.5]}, TypeError, "a move is a label"),
        ({"moves": itertools.repeat("a1")}, IllegalMoveError, "occupied"),
        ({"moves": "a1a2b1b2c1c2d1d2e1e2"}, IllegalMoveError, "move 10.*over"),
        ({"black": "h8", "white": "a1h8"}, IllegalMoveError, "set up h8.*occupied"),
        ({"rule": "chess"}, ValueError, "chess.*renju"),
        ({"size": 33}, ValueError, "5 to 32"),
        ({"size": (15, -1)}, ValueError, "5 to 32"),
        ({"size": "big"}, TypeError, "a size is"),
        ({"first": "red"}, ValueError, "black or white"),
    ],
)
def test_bad_input_names_its_cause(arguments: dict, kind: type[Exception], cause: str) -> None:
    with pytest.raises(kind, match=cause):
        Position(**arguments)


def test_an_empty_board_has_no_move_to_undo() -> None:
    with pytest.raises(IndexError, match="no move"):
        Position().undo()


@pytest.mark.parametrize("data", [b"h8", bytearray(b"\x07\x07"), memoryview(b"\x07\x08")])
def test_bytes_are_not_taken_for_numbers(data: Any) -> None:
    for use in [
        lambda: Position(data),
        lambda: Position([data]),
        lambda: Position(black=data),
        lambda: Position(size=data),
        lambda: Position().play(data),
        lambda: Engine().search(Position(), exclude=data),
        lambda: VectorEnv(2).step(data),
    ]:
        with pytest.raises(TypeError, match="bytes"):
            use()
