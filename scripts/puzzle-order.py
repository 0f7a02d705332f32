#!/usr/bin/env python3
"""Checks the order of the shipped puzzles against the engine.

Prints Spearman's rank correlation between a puzzle's difficulty and the nodes that the engine searches before its
best line is the solution's first move with a forced win as short as the solution. Needs Python 3.10.

Usage: scripts/puzzle-order.py [ENGINE], by default target/release/hpchess-engine
"""

import json
import statistics
import subprocess
import sys
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
MOST_NODES = 500_000


def nodes_to_solve(engine: subprocess.Popen[str], puzzle: dict[str, Any]) -> int:
    """A puzzle that is not solved counts as the hardest."""
    assert engine.stdin and engine.stdout
    key, moves = puzzle["solution"][0], (len(puzzle["solution"]) + 1) // 2
    engine.stdin.write(f"position fen {puzzle['fen']} moves {puzzle['last_move']}\ngo nodes {MOST_NODES}\n")
    nodes = None
    for line in engine.stdout:
        words = line.split()
        if "ERROR:" in words:
            sys.exit(line)
        if words[0] == "bestmove":
            return nodes or MOST_NODES
        after = dict(pairwise(words))
        if not nodes and after.get("pv") == key and after.get("mate") == str(moves):
            nodes = int(after["nodes"])
            engine.stdin.write("stop\n")
    sys.exit("the engine has ended")


def ranks(values: Sequence[float]) -> list[float]:
    """Equal values share the mean of their places."""
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) - 1) / 2 for value in values]


def summary(results: list[tuple[int, float, int]]) -> str:
    _, difficulties, nodes = zip(*results, strict=True)
    correlation = statistics.correlation(ranks(difficulties), ranks(nodes))
    return (
        f"{len(results):3} puzzles, {nodes.count(MOST_NODES):2} unsolved, "
        f"median {statistics.median(nodes):6.0f} nodes, rank correlation {correlation:5.2f}"
    )


def main() -> None:
    program = sys.argv[1:] or [str(ROOT / "target/release/hpchess-engine")]
    with subprocess.Popen(program, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as engine:
        assert engine.stdin
        for game in ["hitpoint", "battle"]:
            engine.stdin.write(f"setoption name UCI_Variant value {game}\nsetoption name Hash value 4\n")
            puzzles = json.loads((ROOT / f"crates/site/web/puzzles/{game}.json").read_text())["puzzles"]
            results = [(len(p["solution"]) // 2 + 1, p["difficulty"], nodes_to_solve(engine, p)) for p in puzzles]
            print(f"{game:10} {summary(results)}")
            for moves in sorted({result[0] for result in results}):
                print(f"  win in {moves} {summary([result for result in results if result[0] == moves])}")


main()
