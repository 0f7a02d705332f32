import _thread
import signal
import threading

import pytest
from hpchess import Board, Engine


def test_a_forced_win_is_found_and_scored():
    board = Board("battle", fen="4k(4)3/8/8/8/8/8/8/K3R3 w")
    analysis = Engine().search(board, depth=4, multipv=2)
    assert (board.san(analysis.move), analysis.score.mate(), (-analysis.score).mate()) == ("Rxe8", 1, -1)
    assert (analysis.score.score(), analysis.score.score(mate_score=1000)) == (None, 999)
    assert analysis.lines[0].score > analysis.lines[1].score and analysis.pv == [analysis.move]


def test_a_node_limit_repeats_and_root_moves_bind(ruleset):
    board, engine = Board(ruleset), Engine(hash_mb=1)
    first, second = (engine.search(board, nodes=3000) for _ in range(2))
    assert (first.pv, first.nodes) == (second.pv, 3000)
    other = next(move for move in board.legal_moves if move != first.move)
    assert engine.search(board, elo=900, root_moves=[other]).move == other


def test_other_threads_run_during_a_search_and_ctrl_c_stops_it():
    engine, board = Engine(), Board("battle")
    # A shell starts a background job with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer's thread could not run, were the GIL held.
    threading.Timer(0.1, lambda: (board.push_san("e4"), _thread.interrupt_main())).start()
    with pytest.raises(KeyboardInterrupt):
        engine.search(board, depth=100)
    assert engine.search(board, depth=2).move in board.legal_moves


@pytest.mark.parametrize(
    "limits",
    [{"nodes": -1}, {"depth": 0}, {"time": float("nan")}, {"time": 1e300}, {"level": 11}, {"level": 1, "elo": 900}],
)
def test_a_bad_limit_is_named(limits):
    with pytest.raises(ValueError, match=next(iter(limits))):
        Engine(hash_mb=1).search(Board(), **limits)


def test_a_finished_game_and_a_bad_network_are_refused():
    with pytest.raises(ValueError, match="over"):
        Engine(hash_mb=1).search(Board("chess", fen="k7/1Q6/1K6/8/8/8/8/8 b"))
    with pytest.raises(ValueError, match="not an hpchess network"):
        Engine(network=__file__)
