#!/usr/bin/env python3
"""Shows how the CPU time of `hpchess analyse` grows from a game of 2,000 plies to one of 20,000.

The games have no pawn move and no death, so every earlier position bears on the next search. The searches are
short, so that any cost of a game's length shows.

usage: scripts/analyse-scale.py [HPCHESS]    (default: target/release/hpchess)
"""

import random
import resource
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice

PLIES = (2_000, 20_000)
NODES = 100
RUNS = 3
FEN = "r3k3/8/8/pppppppp/PPPPPPPP/8/8/R3K3 w - - 0 1"
RULESETS = {
    "battle": "{ base = 'battle' }",
    "hitpoint": "{ base = 'hitpoint', rules.fatigue = 0, pieces.king.attack = 0, pieces.rook.attack = 0 }",
}
STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))
HOME_RANKS = (range(3), range(5, 8))

Square = tuple[int, int]


def name(square: Square) -> str:
    return f"{'abcdefgh'[square[0]]}{square[1] + 1}"


def wander() -> Iterator[str]:
    """Each side steps about its own ranks, never into a position for the third time."""
    rng = random.Random(1)
    # White's king and rook, then Black's.
    pieces = [(4, 0), (0, 0), (4, 7), (0, 7)]
    seen = Counter([(tuple(pieces), 0)])
    side = 0
    while True:
        index = 2 * side + rng.randrange(2)
        start, partner, step = pieces[index], pieces[index ^ 1], rng.choice(STEPS)
        end = (start[0] + step[0], start[1] + step[1])
        after = [*pieces[:index], end, *pieces[index + 1 :]]
        is_free = end[0] in range(8) and end[1] in HOME_RANKS[side] and end != partner
        if not is_free or seen[tuple(after), 1 - side] == 2:
            continue
        # A harmless blow at the pawn ahead keeps the fifty-move rule away.
        pawn = (end[0], 3 + side)
        blow = f"x{name(pawn)}" if abs(pawn[1] - end[1]) == 1 else ""
        pieces, side = after, 1 - side
        seen[tuple(pieces), side] += 1
        yield name(start) + name(end) + blow


def game(variant: str, plies: int) -> str:
    line = wander() if variant == "hitpoint" else cycle(["Ke2", "Ke7", "Ke1", "Ke8"])
    moves = "\n".join(islice(line, plies))
    return f'[Variant "{variant}"]\n[Ruleset "{RULESETS[variant]}"]\n[FEN "{FEN}"]\n\n{moves} *\n'


def cpu_seconds(hpchess: str, pgn: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [hpchess, "analyse", "-", "--nodes", str(NODES), "--threads", "1"]
    subprocess.run(command, input=pgn, text=True, stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    hpchess = sys.argv[1] if len(sys.argv) > 1 else "target/release/hpchess"
    for variant in RULESETS:
        games = [game(variant, plies) for plies in PLIES]
        short, long = (min(cpu_seconds(hpchess, pgn) for _ in range(RUNS)) for pgn in games)
        print(f"{variant}: {short:.2f} s and {long:.2f} s, a ratio of {long / short:.1f}", flush=True)


if __name__ == "__main__":
    main()
