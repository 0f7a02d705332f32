#!/usr/bin/env python3
"""Sets hpchess beside Fairy-Stockfish on the variants that both play.

Usage: scripts/fairy.py counts|speed [HPCHESS_ENGINE]

`counts` checks perft from the start, move by move. `speed` times perft and the search in turns, and fails if a
ratio misses its target. FAIRY_STOCKFISH names that program; the default is where Debian puts it.
"""

import os
import re
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Each with the depth of a count that is quick, and of one that is long enough to time.
VARIANTS = {"chess": (4, 5), "losalamos": (5, 6), "kingofthehill": (4, 5)}
ROUNDS = 5
SEARCH_MS = 1000


class Engine:
    """A UCI engine that is set to one variant."""

    def __init__(self, program: str, variant: str, ruleset: Path | None = None) -> None:
        self.process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.ask("uci", "uciok")
        path = f"setoption name VariantPath value {ruleset}\n" if ruleset else ""
        self.ask(f"{path}setoption name UCI_Variant value {variant}\nposition startpos\nisready", "readyok")

    def ask(self, commands: str, last: str) -> str:
        assert self.process.stdin and self.process.stdout
        print(commands, file=self.process.stdin, flush=True)
        answer = ""
        for line in self.process.stdout:
            answer += line
            if "ERROR" in line:
                break
            if line.startswith(last):
                return answer
        sys.exit(f"{self.process.args!r} did not answer {commands!r}:\n{answer}")

    def perft(self, depth: int) -> dict[str, int]:
        """The count after each move, and in all."""
        answer = self.ask(f"go perft {depth}", "Nodes searched")
        return {move: int(count) for move, count in re.findall(r"^(.+): (\d+)$", answer, re.MULTILINE)}

    def perft_speed(self, depth: int) -> float:
        started = time.perf_counter()
        return self.perft(depth)["Nodes searched"] / (time.perf_counter() - started)

    def search_speed(self, _depth: int) -> float:
        self.ask("ucinewgame\nposition startpos\nisready", "readyok")
        return float(re.findall(r" nps (\d+)", self.ask(f"go movetime {SEARCH_MS}", "bestmove"))[-1])


def pair(program: str, variant: str) -> tuple[Engine, Engine]:
    ruleset = None if variant == "chess" else ROOT / f"examples/rulesets/{variant}.toml"
    peer = os.environ.get("FAIRY_STOCKFISH", "/usr/games/fairy-stockfish")
    return Engine(program, variant, ruleset), Engine(peer, variant)


def counts(program: str) -> bool:
    agree = True
    for variant, (depth, _) in VARIANTS.items():
        ours, theirs = (engine.perft(depth) for engine in pair(program, variant))
        print(f"{variant:<14} depth {depth}: {ours['Nodes searched']} and {theirs['Nodes searched']}")
        agree &= ours == theirs
    return agree


def speed(program: str) -> bool:
    measures: list[tuple[str, Callable[[Engine, int], float], float]] = [
        ("perft", Engine.perft_speed, 5),
        ("search", Engine.search_speed, 1.5),
    ]
    print(f"Millions of nodes a second, best of {ROUNDS}: hpchess, Fairy-Stockfish, their ratio and its target")
    on_target = True
    for variant, (_, depth) in VARIANTS.items():
        engines = pair(program, variant)
        for name, measure, target in measures:
            rounds = [[measure(engine, depth) for engine in engines] for _ in range(ROUNDS)]
            ours, theirs = map(max, zip(*rounds, strict=True))
            print(f"{variant:<14}{name:<7}{ours / 1e6:7.2f}{theirs / 1e6:7.2f}{ours / theirs:7.2f}x{target:5}x")
            on_target &= ours >= target * theirs
    return on_target


if __name__ == "__main__":
    task = {"counts": counts, "speed": speed}.get(sys.argv[1] if len(sys.argv) > 1 else "")
    if task is None:
        sys.exit(__doc__)
    sys.exit(not task(sys.argv[2] if len(sys.argv) > 2 else str(ROOT / "target/release/hpchess-engine")))
