"""Runs clang-tidy on every source file, skipping those that passed before with the same content and headers.

It takes the units that the build compiles, so a folder's sources are checked together and its headers parsed once.
Usage: tidy.py CACHE_DIRECTORY
"""

import functools
import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TIDY = "clang-tidy-16"


@functools.cache
def own_includes(path: Path) -> frozenset[Path]:
    """The project's files that a file includes, at any depth. Those of a unity file are sources."""
    found: set[Path] = set()
    for name in re.findall(r'^#include "(.+)"', path.read_text(), re.MULTILINE):
        places = (ROOT / "src", ROOT / "include", path.parent, ROOT / "tests/math")
        header = next(place / name for place in places if (place / name).exists())
        found |= {header, *own_includes(header)}
    return frozenset(found)


def passes(entry: dict[str, str], cache: Path, version: str) -> bool:
    source = Path(entry["file"])
    command = entry["command"].replace(str(ROOT), "").replace(" -Werror", "")
    digest = hashlib.sha256((version + command).encode())
    for path in (ROOT / ".clang-tidy", source, *sorted(own_includes(source))):
        digest.update(path.read_bytes().replace(bytes(ROOT), b""))  # So that clones share the cache.
    stamp = cache / digest.hexdigest()
    if stamp.exists():
        return True
    # Warnings are the compiler's business, and Clang does not know all of GCC's.
    run = subprocess.run(
        [TIDY, "-p", ROOT / "build", "--quiet", "--extra-arg=-w", source], capture_output=True, text=True, check=False
    )
    if run.returncode == 0:
        stamp.touch()
    else:
        print(run.stdout or run.stderr, flush=True)
    return run.returncode == 0


def main() -> int:
    cache = Path(sys.argv[1])
    cache.mkdir(parents=True, exist_ok=True)
    version = subprocess.check_output([TIDY, "--version"], text=True)
    entries = json.loads((ROOT / "build/compile_commands.json").read_text())
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda entry: passes(entry, cache, version), entries))
    print(f"clang-tidy: {sum(results)} of {len(results)} files are clean")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
