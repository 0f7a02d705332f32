"""hpchess beside python-chess and PettingZoo's chess, in turns. The exit status is 1 if a ratio misses its target.

pip install "./crates/python[pettingzoo]" chess pygame-ce && python crates/python/benches/speed.py
"""

import random
import sys
import time
from collections.abc import Callable
from typing import Any

import chess
import hpchess
import numpy as np
from hpchess.batch import BatchEnv
from pettingzoo.classic.chess import chess as zoo_chess

ROUNDS = 5
GAMES = 256

Work = Callable[[], int]


def play_outs(board: Any, games: int) -> int:
    """The same code for both libraries."""
    rng, moves = random.Random(1), 0
    for _ in range(games):
        board.reset()
        while not board.is_game_over():
            board.push(rng.choice(list(board.legal_moves)))
            moves += 1
    return moves


def batch_steps(batch: BatchEnv, steps: int) -> int:
    for _ in range(steps):
        batch.step(batch.random_actions())
    return steps * len(batch)


def zoo_steps(env: Any, steps: int) -> int:
    rng = random.Random(1)
    env.reset()
    for _ in range(steps):
        seen, _, is_terminated, is_truncated, _ = env.last()
        if is_terminated or is_truncated:
            env.reset()
        else:
            env.step(int(rng.choice(np.flatnonzero(seen["action_mask"]).tolist())))
    return steps


def speed(work: Work) -> float:
    started = time.perf_counter()
    return work() / (time.perf_counter() - started)


def main() -> bool:
    one_core, all_cores, zoo = BatchEnv("chess", GAMES, threads=1), BatchEnv("chess", GAMES), zoo_chess.raw_env()
    rows: list[tuple[str, Work, Work, int]] = [
        ("play-outs", lambda: play_outs(hpchess.Board("chess"), 200), lambda: play_outs(chess.Board(), 20), 10),
        ("batch, one core", lambda: batch_steps(one_core, 600), lambda: zoo_steps(zoo, 400), 200),
        ("batch, all cores", lambda: batch_steps(all_cores, 600), lambda: zoo_steps(zoo, 400), 200),
    ]
    print(f"Random moves of chess a second, best of {ROUNDS}: hpchess, its peer, their ratio and its target")
    on_target = True
    for name, *works, target in rows:
        ours, theirs = map(max, zip(*([speed(work) for work in works] for _ in range(ROUNDS)), strict=True))
        print(f"{name:18}{ours:12,.0f}{theirs:10,.0f}{ours / theirs:8.1f}x{target:6}x")
        on_target &= ours >= target * theirs
    return on_target


if __name__ == "__main__":
    sys.exit(not main())
