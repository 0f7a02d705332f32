import copy
import pickle
import random
import xml.etree.ElementTree as ET

import chess
import hpchess
import pytest


def test_a_fight_is_forecast_played_and_taken_back():
    board = hpchess.Board("battle", fen="4k3/8/8/p7/8/8/8/R3K3")
    move, before = board.parse_san("Rxa5"), board.fen()
    assert (move.kind, move.from_square, hpchess.square_name(move.target_square)) == ("attack", 0, "a5")
    assert [(it.kind, it.amount, it.cause) for it in board.effects(move)] == [
        ("damaged", 4, "attack"),
        ("damaged", 3, "retaliation"),
    ]
    board.push(move)
    assert (board.piece_at("a5").hp, board.piece_at(0).hp, board.turn) == (1, 6, hpchess.BLACK)
    assert str(board).splitlines()[3].split()[0] == "p1"
    assert (board.pop(), board.fen(), board.move_stack) == (move, before, [])


def test_a_finished_game_has_an_outcome_and_no_moves():
    board = hpchess.Board("battle", fen="4k(4)3/8/8/8/8/8/8/K3R3 w")
    board.push_uci("e1e8")
    outcome = board.outcome()
    assert (outcome.winner, outcome.termination, board.result()) == (hpchess.WHITE, "king-lost", "1-0")
    assert not board.legal_moves and board.king(hpchess.BLACK) is None and not board.is_check()


@pytest.mark.parametrize("seed", range(30))
def test_chess_agrees_with_python_chess(seed):
    ours, theirs, rng = hpchess.Board("chess"), chess.Board(), random.Random(seed)
    while not ours.is_game_over():
        assert {it.uci(): ours.san(it) for it in ours.legal_moves} == {
            it.uci(): theirs.san(it) for it in theirs.legal_moves
        }
        theirs.push_uci(ours.push_san(ours.san(rng.choice(ours.legal_moves))).uci())
        assert (ours.fen(), ours.is_check(), ours.ply()) == (theirs.fen(), theirs.is_check(), theirs.ply())
    assert str(ours) == str(theirs)
    assert ours.result() == theirs.result(claim_draw=True)
    assert {square: (it.piece_type, it.color) for square, it in ours.piece_map().items()} == {
        square: (it.piece_type, it.color) for square, it in theirs.piece_map().items()
    }


def test_copies_and_pickles_keep_the_history_and_go_their_own_way(ruleset, walk):
    *_, board = walk(ruleset, seed=1, plies=30)
    for other in [board.copy(), copy.copy(board), copy.deepcopy(board), pickle.loads(pickle.dumps(board))]:
        assert (other, other.move_stack, other.ruleset) == (board, board.move_stack, ruleset)
        other.pop()
        assert other != board
    moves = [*board.move_stack, *board.legal_moves]
    assert pickle.loads(pickle.dumps(moves)) == moves


def test_a_board_draws_itself_with_its_titles_as_text():
    ruleset = hpchess.Ruleset("skirmish").replace({"title": "<script>&"})
    picture = ET.fromstring(hpchess.Board(ruleset)._repr_svg_())
    assert picture.tag.endswith("svg") and not [it for it in picture.iter() if it.tag.endswith("script")]
    pixels = hpchess.Board(ruleset).pixels(size=120)
    assert pixels.shape == (120, 120, 3) and pixels.std() > 20


@pytest.mark.parametrize(
    ("act", "words"),
    [
        (lambda _: hpchess.Board("battel"), "battle"),
        (lambda _: hpchess.Board("battle", fen="8/8"), "rank"),
        (lambda board: board.push_san("Ke5"), "cannot reach e5"),
        (lambda board: board.push_uci("e2e9"), "e2e9"),
        (lambda board: board.piece_at("j9"), "j9"),
        (lambda board: board.piece_at(-1), "from 0 to 63"),
        (lambda board: board.piece_at(10**30), "from 0 to 63"),
        (lambda board: board.svg(size=5), "size"),
        (lambda board: board.__setstate__((["zz"], None)), "zz"),
    ],
)
def test_bad_input_is_a_value_error_that_changes_nothing(act, words):
    board = hpchess.Board("battle")
    with pytest.raises(ValueError, match=words):
        act(board)
    assert board == hpchess.Board("battle")


def test_a_move_from_any_other_game_is_played_or_refused(ruleset, walk):
    strangers = {move for name in ["hitpoint", "vanguard"] for it in walk(name, 2, 40) for move in it.legal_moves}
    *_, board = walk(ruleset, seed=3, plies=6)
    for move in strangers:
        assert board.is_legal(move) == (move in board.legal_moves)
        for method in [] if board.is_legal(move) else [board.push, board.san, board.effects, board.describe]:
            with pytest.raises(ValueError):
                method(move)


def test_an_empty_stack_is_an_index_error():
    with pytest.raises(IndexError):
        hpchess.Board().pop()
