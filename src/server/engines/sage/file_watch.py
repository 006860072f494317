"""Learns which files a cell's code reads. It is sent as text with cell.py.

Python reports each file that it opens. A library or one of Sage's programs, such as GAP, does not, so each word of the
cell's strings that names a file counts too. What any other program reads cannot be known.
"""

import ast
import importlib.util
import os
import re
import sys
from collections.abc import Iterator
from typing import Any

import sage.env
import sage.misc.temporary_file

MOST_PATHS = 10_000  # Past that, checking them takes about as long as running the code again.
STARTS_A_PROGRAM = ("os.system", "os.posix_spawn", "os.spawn", "subprocess.Popen")
SYSTEM = "/usr /lib /lib64 /etc /proc /sys /dev /var/cache /var/lib/texmf".split()
WORD = re.compile(r"""[^\s"'(),;<>|=]+""")
FILE_NAME = re.compile(r"\w[\w/-]*\.[A-Za-z]\w*")


def lies_in(path: str, folder: str) -> bool:
    return (path + "/").startswith(folder.rstrip("/") + "/")


def calling_modules() -> Iterator[str]:
    """From the innermost outwards, as far as the cell's own code."""
    frame: Any = sys._getframe()
    while frame is not None and frame.f_code.co_filename != "<cell>":
        yield str(frame.f_globals.get("__name__"))
        frame = frame.f_back


def strings_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, (list, dict)):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings_in(item)


class FileWatch:
    def __init__(self, code: ast.AST, variables: Any) -> None:
        self.inodes: dict[str, int] = {}
        self.written: set[str] = set()
        self.is_complete = True
        engine = [sys.prefix, sys.base_prefix, sage.env.SAGE_LOCAL, sage.env.DOT_SAGE]
        engine += [os.path.dirname(sage.env.__file__), os.path.dirname(sage.misc.temporary_file.tmp_dir().rstrip("/"))]
        engine += [folder for folder in sys.path if folder.endswith(("site-packages", "dist-packages"))]
        engine += [os.path.expanduser(folder) for folder in ("~/.cache", "~/.config/matplotlib")]
        self.not_data = [folder for folder in SYSTEM + engine if folder and not lies_in(os.getcwd(), folder)]
        constants = [node.value for node in ast.walk(code) if isinstance(node, ast.Constant)]
        for text in strings_in([constants, variables]):
            for word in {text, *WORD.findall(text[:MOST_PATHS])}:
                if os.path.isfile(word) or FILE_NAME.fullmatch(word):
                    self.add(word)
        self.only_named = set(self.inodes)
        sys.addaudithook(self.hear)

    def add(self, name: str) -> None:
        path = os.path.join(os.getcwd(), name)
        if path in self.inodes or path in self.written or any(lies_in(path, folder) for folder in self.not_data):
            return
        self.inodes[path] = os.stat(path).st_ino if os.path.exists(path) else 0

    def opened(self, name: str, flags: int) -> None:
        path = os.path.join(os.getcwd(), name)
        if "/__pycache__/" in name:
            if name.endswith(".pyc") and os.path.basename(name).count(".") == 2:
                self.add(importlib.util.source_from_cache(name))
        elif flags & (os.O_TRUNC | os.O_EXCL):  # From now on it holds only what this code puts there.
            self.written.add(path)
            if path in self.only_named:
                self.inodes.pop(path, None)
        elif flags & os.O_ACCMODE != os.O_WRONLY:
            self.only_named.discard(path)
            self.add(name)

    def hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in STARTS_A_PROGRAM:
            self.is_complete &= any(module.startswith("sage.") for module in calling_modules())
        elif event in ("open", "os.listdir", "os.scandir", "sqlite3.connect") and not isinstance(arguments[0], int):
            name = os.fsdecode(arguments[0] or ".")
            if event == "open":
                self.opened(name, arguments[2])
            elif not any("importlib" in module for module in calling_modules()):
                self.add(name)

    def report(self) -> dict[str, str] | None:
        """The inode that each path had when it was first met, or None if they are not all known."""
        known = self.is_complete and len(self.inodes) <= MOST_PATHS and all(map(str.isprintable, self.inodes))
        return {path: str(inode) for path, inode in self.inodes.items()} if known else None
