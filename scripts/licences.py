#!/usr/bin/env python3
"""The licences of the crates that hpchess depends on.

usage: licences.py check      fails if any crate of Cargo.lock, for any system, has a licence that we do not accept
       licences.py notices    prints the licences of the crates that this system's binaries hold
"""

import io
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

Crate = dict[str, Any]

ROOT = Path(__file__).resolve().parent.parent
ACCEPTED = {"Apache-2.0", "BSD-2-Clause", "BSD-3-Clause", "BSL-1.0", "ISC", "MIT", "Unicode-3.0", "Zlib"}
# The MPL binds only the crate's own files, which we use unchanged, and the notices say where to get them.
# The LLVM exception only waives some of Apache's conditions.
ACCEPTED_FOR = {"option-ext": {"MPL-2.0"}, "target-lexicon": {"Apache-2.0 WITH LLVM-exception"}}
LICENCE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice|unlicense", re.IGNORECASE)
RULE = "=" * 100


def allows(expression: str, accepted: set[str]) -> bool:
    """Whether an SPDX expression can be met with the accepted licences. A slash is Cargo's old spelling of OR.

    >>> [allows(text, {"MIT"}) for text in ["MIT", "GPL-3.0-only OR MIT", "Zlib/MIT", "Zlib AND ISC OR MIT"]]
    [True, True, True, True]
    >>> [allows(text, {"MIT"}) for text in ["", "MIT-0", "MIT AND GPL-3.0-only", "(MIT OR Zlib) AND (ISC)"]]
    [False, False, False, False]
    >>> allows("((ISC OR MIT) AND MIT) AND (MIT)", {"MIT"})
    True
    """
    if group := re.search(r"\(([^()]*)\)", expression):
        verdict = "met" if allows(group[1], accepted) else "unmet"
        return allows(expression.replace(group[0], verdict), accepted)
    choices = [choice.split(" AND ") for choice in re.split(" OR |/", expression)]
    return any(all(name.strip() in accepted | {"met"} for name in choice) for choice in choices)


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=ROOT, encoding="utf-8")


def dependencies() -> list[Crate]:
    metadata = json.loads(cargo("metadata", "--format-version=1", "--all-features"))
    return [crate for crate in metadata["packages"] if crate["id"] not in metadata["workspace_members"]]


def label(crate: Crate) -> str:
    return f"{crate['name']} v{crate['version']}"


def check() -> None:
    crates = dependencies()
    refusals = [
        f"{label(crate)}: we do not accept its licence, {crate['license'] or 'which it does not state'}"
        for crate in crates
        if not allows(crate["license"] or "", ACCEPTED | ACCEPTED_FOR.get(crate["name"], set()))
    ]
    if refusals:
        sys.exit("\n".join(refusals))
    print(f"All {len(crates)} dependencies have an accepted licence.")


def licence_texts(crate: Crate) -> list[str]:
    folder = Path(crate["manifest_path"]).parent
    paths = [path for path in sorted(folder.iterdir()) if LICENCE_FILE.match(path.name)]
    files = [file for path in paths for file in (sorted(path.iterdir()) if path.is_dir() else [path])]
    return [file.read_text(encoding="utf-8").strip() for file in files]


def notices() -> None:
    linked = cargo("tree", "--package=hpchess", "--edges=normal,no-proc-macro", "--prefix=none")
    labels = {line.removesuffix(" (*)") for line in linked.splitlines()}
    crates = [crate for crate in dependencies() if label(crate) in labels]
    print("hpchess holds these crates. The source of each is at https://crates.io/crates/NAME/VERSION.")
    print("It also holds SQLite, which is in the public domain, and Rust's standard library (MIT OR Apache-2.0).\n")
    holders: dict[str, list[str]] = {}
    for crate in crates:
        texts = licence_texts(crate)
        credit = "" if texts else f", in the standard wording, by {', '.join(crate['authors']) or crate['repository']}"
        print(f"{label(crate)}: {crate['license']}{credit}")
        for text in texts:
            holders.setdefault(text, []).append(label(crate))
    for text, names in holders.items():
        print(f"\n{RULE}\n{', '.join(names)}\n{RULE}\n\n{text}")


if __name__ == "__main__":
    assert isinstance(sys.stdout, io.TextIOWrapper)
    sys.stdout.reconfigure(encoding="utf-8")
    match sys.argv[1:]:
        case ["check"]:
            check()
        case ["notices"]:
            notices()
        case _:
            sys.exit(__doc__)
