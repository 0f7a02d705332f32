#!/usr/bin/env python3
"""One round of fitting a hand-written evaluation: plays many random rulesets, and prints the weights that fit best.

Paste them into crates/engine/src/strategy/*/weights.rs, test them with hpchess match, and run another round with a
new seed. The fit takes every run in FOLDER, so earlier rounds count too, as does any other run of hpchess datagen
that you put there. HPCHESS and FIT name programs to use instead of release builds.
"""

import argparse
import os
import subprocess
from pathlib import Path
from random import Random

ROOT = Path(__file__).resolve().parent.parent
ROLES = {"p": "pawn", "n": "knight", "b": "bishop", "r": "rook", "q": "queen", "k": "king"}
# The usual moves come first, and are drawn most often.
MOVES = {
    "knight": ["N", "NW", "NF", "WA", "FD", "K", "fhNbW", "FAD"],
    "bishop": ["B", "BW", "FA", "B2", "F", "BD", "FfW", "mBcN"],
    "rook": ["R", "RF", "R3", "WD", "R4", "fsRbW", "KD"],
    "queen": ["Q", "RN", "BN", "Q2", "K", "KN", "Q3", "F"],
}

Value = int | str | list[str]
Design = dict[str, Value]


def numbers(rng: Random, lives: list[float]) -> Design:
    """Pieces that vary around a usual blow, and a usual number of blows that they survive."""

    def about(amount: float) -> int:
        return min(99, max(1, round(amount * rng.choice([0.5, 0.7, 0.85, 1, 1, 1.2, 1.5, 2]))))

    blow = rng.choice([2, 3, 4, 6, 9])
    life = blow * rng.choice(lives)
    shares = {"pawn": 0.75, "king": rng.choice([1, 1, 2, 3])}
    design: Design = {f"pieces.{role}.hp": about(life * shares.get(role, 1)) for role in ROLES.values()}
    design.update({f"pieces.{role}.attack": about(blow * 0.9) for role in ROLES.values()})
    return design


def battle(rng: Random) -> Design:
    limits: list[Value] = ["off", "off", 20, 40]
    rules: Design = {
        "base": "battle",
        "rules.retaliation": rng.choice(["always", "always", "in-reach", "never"]),
        "rules.quiet_moves": rng.choice(limits),
    }
    return numbers(rng, [0.8, 1.3, 1.8, 2.5, 4]) | rules


def hitpoint(rng: Random) -> Design:
    rules: Design = {
        "base": "hitpoint",
        "rules.heal": rng.choice([0, 2, 3, 4, 8]),
        "rules.fatigue": rng.choice([0, 1, 1, 1, 2]),
    }
    return numbers(rng, [1.3, 2, 3, 5, 8]) | rules


def board(rng: Random) -> tuple[Design, int, int]:
    """A board with shuffled armies, and its files and ranks."""
    files, ranks = rng.choice([(8, 8), (8, 8), (8, 8), (7, 7), (6, 6), (6, 7), (5, 6), (7, 8)])
    officers = list(rng.choice(["qrnbrnb", "rnqbnrb", "nrqnrbb"])[: files - 1])
    rng.shuffle(officers)
    officers.insert(rng.randrange(1, files - 1), "k")
    armies = ["".join(officers), "p" * files]
    rows = armies + [str(files)] * (ranks - 4) + [row.upper() for row in reversed(armies)]
    design: Design = {"board": f"{files}x{ranks}", "start": "/".join(rows) + " w - - 0 1"}
    return design | {"rules.double_step": ranks > 6}, files, ranks


def mixed(rng: Random) -> Design:
    """Any board, moves and ending, where pieces fall at a blow, or trade blows, or strike, or do some of each."""
    design, files, ranks = board(rng)
    family = rng.choice(["lethal", "lethal", "lethal", "duel", "battle", "hitpoint", "motley"])
    design["base"] = "chess"
    if family in ("battle", "hitpoint"):
        design |= battle(rng) if family == "battle" else hitpoint(rng)
    elif family != "lethal":
        design |= numbers(rng, [0.8, 1.3, 1.8, 2.5])
        design |= {"rules.retaliation": rng.choice(["always", "in-reach", "never"]), "rules.check": False}
    for role, moves in MOVES.items():
        if rng.random() < 0.25:
            design[f"pieces.{role}.moves"] = rng.choice(moves)
        if family == "motley" and rng.random() < 0.5:
            extras: list[tuple[str, Value]] = [("style", "shoot"), ("style", "strike"), ("heal", 3), ("armour", 1)]
            key, value = rng.choice(extras)
            design[f"pieces.{role}.{key}"] = value
    if family in ("battle", "motley") and rng.random() < 0.4:
        design |= {"rules.flank": 1, "rules.rear": 2}
    if rng.random() < 0.15:
        middle = [(files - 1) // 2, files // 2]
        design["rules.goal"] = sorted(
            {f"{'abcdefgh'[f]}{r + 1}" for f in middle for r in [(ranks - 1) // 2, ranks // 2]}
        )
    design["rules.bare_king"] = rng.random() < 0.1
    return design


def toml(design: Design) -> str:
    def text(value: Value) -> str:
        return str(value).lower() if isinstance(value, bool) else repr(value)

    return "".join(f"{key} = {text(value)}\n" for key, value in design.items())


def program(variable: str, *target: str) -> list[str]:
    cargo = ["cargo", "run", "--release", "--locked", "--quiet", "--manifest-path", str(ROOT / "Cargo.toml")]
    return [os.environ[variable]] if variable in os.environ else [*cargo, *target, "--"]


def main() -> None:
    designers = {"battle": battle, "hitpoint": hitpoint, "general": mixed}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("evaluation", choices=designers)
    parser.add_argument("folder", type=Path)
    for name, default in [("seed", 1), ("rulesets", 100), ("games", 50), ("nodes", 600)]:
        parser.add_argument(f"--{name}", type=int, default=default, help=f"default: {default}")
    args = parser.parse_args()

    args.folder.mkdir(parents=True, exist_ok=True)
    for number in range(args.rulesets):
        run = args.folder / f"{args.seed}-{number}"
        rules = run.with_suffix(".toml")
        rules.write_text(toml(designers[args.evaluation](Random(run.name))))
        sizes = [f"--{name}={getattr(args, name)}" for name in ("seed", "games", "nodes")]
        play = ["datagen", "--no-network", f"--variant={rules}", f"--out={run}", *sizes]
        subprocess.run(program("HPCHESS", "--bin", "hpchess") + play, check=True, stdout=2)
    runs = sorted(str(run) for run in args.folder.iterdir() if run.is_dir())
    fit = program("FIT", "--package", "hpchess-lab", "--example", "fit_weights")
    subprocess.run([*fit, args.evaluation, *runs], check=True)


if __name__ == "__main__":
    main()
