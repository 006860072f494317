"""Checks that each file includes only what its own target holds or links, at any depth, and that no links form a cycle.

The linker checks neither: archives may refer to each other, and a header may need no archive at all.
It also finds two headers that define one type, which the linker would merge in silence.
Usage: layers.py SOURCE_DIRECTORY TARGETS_FILE, where the file is the one that cmake/Layers.cmake writes.
"""

import graphlib
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

INCLUDE = re.compile(r'^\s*#\s*include\s*["<](.+?)[">]', re.MULTILINE)
NAMESPACE = re.compile(r"^namespace ([\w:]+) \{$(?!\n(?:class|struct) \w+;\n\})", re.MULTILINE)
TYPE = re.compile(r"^(?:class|struct|enum class) (\w+)[^;\n]*\{", re.MULTILINE)


@dataclass
class Target:
    sources: set[Path]
    links: set[str]


def read_targets(file: Path) -> dict[str, Target]:
    rows = [line.split("\t") for line in file.read_text().splitlines()]
    ours = {row[0] for row in rows}
    return {
        name: Target(
            {Path(directory, source).resolve() for source in sources.split(";") if source}, ours & set(links.split(";"))
        )
        for name, directory, sources, links in rows
    }


def reach_of(targets: dict[str, Target]) -> dict[str, set[str]]:
    """Each target, with itself and all that it links. Raises CycleError."""
    reach: dict[str, set[str]] = {}
    for name in graphlib.TopologicalSorter({name: target.links for name, target in targets.items()}).static_order():
        reach[name] = {name}.union(*(reach[link] for link in targets[name].links))
    return reach


def owners_of(files: list[Path], targets: dict[str, Target]) -> dict[Path, str]:
    """A source belongs to the target that compiles it, and a header to the library that compiles its folder."""
    owners = {source: name for name, target in targets.items() for source in target.sources}
    folders = {source.parent: name for source, name in owners.items() if source.name != "main.cpp"}
    return owners | {file: folders[file.parent] for file in files if file.suffix == ".h" and file.parent in folders}


def included_by(file: Path, top: Path) -> Iterator[Path]:
    for name in INCLUDE.findall(file.read_text()):
        yield from [path.resolve() for path in (file.parent / name, top / name) if path.is_file()][:1]


def twice_defined(headers: list[Path], top: Path) -> Iterator[str]:
    places: dict[str, Path] = {}
    for header in headers:
        text = header.read_text()
        for name in TYPE.findall(text):
            whole_name = "::".join([*NAMESPACE.findall(text)[:1], name])
            if (first := places.setdefault(whole_name, header)) != header:
                yield f"{first.relative_to(top)} and {header.relative_to(top)} both define {whole_name}."


def faults(top: Path, targets: dict[str, Target]) -> Iterator[str]:
    try:
        reach = reach_of(targets)
    except graphlib.CycleError as error:
        yield "These targets link each other in a cycle: " + ", ".join(error.args[1])
        return
    files = sorted(file for file in top.rglob("*") if file.suffix in (".h", ".c", ".cpp"))
    yield from twice_defined([file for file in files if file.suffix == ".h"], top)
    owners = owners_of(files, targets)
    for file in files:
        if file not in owners:
            yield f"{file.relative_to(top)} is in no target. Declare its folder with reckon_library."
            continue
        for header in included_by(file, top):
            if header in owners and owners[header] not in reach[owners[file]]:
                yield (
                    f"{file.relative_to(top)} includes {header.relative_to(top)}, "
                    f"but {owners[file]} does not link {owners[header]}."
                )


def main() -> int:
    found = list(faults(Path(sys.argv[1]).resolve(), read_targets(Path(sys.argv[2]))))
    print("\n".join(found) or "Every #include follows the links.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
