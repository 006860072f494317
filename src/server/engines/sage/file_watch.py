"""Learns which files a cell's code reads. It is sent as text with cell.py.

Python reports each file that it opens, and its `os.stat` is wrapped. What a library or one of Sage's programs, such as
GAP, reads is learnt from folder_reads.py. Such code may also look for a file that is not there yet, so each word of the
cell's strings that names a file counts too. What any other program depends on cannot be known.
"""

import ast
import contextlib
import functools
import importlib.util
import os
import re
import sys
import sysconfig
from collections.abc import Callable, Iterator
from typing import Any

import sage.env
import sage.misc.temporary_file

MOST_PATHS = 10_000  # Past that, checking them takes about as long as running the code again.
STARTS_A_PROGRAM = ("os.system", "os.posix_spawn", "os.spawn", "os.forkpty", "subprocess.Popen")
SYSTEM = "/usr /lib /lib64 /etc /proc /sys /dev /var/cache /var/lib/texmf".split()
WORD = re.compile(r"""[^\s"'(),;<>|=]+""")
FILE_NAME = re.compile(r"\w[\w/-]*\.[A-Za-z]\w*")
SQLITE_HEADER = b"SQLite format 3\0"
SAGE_PACKAGE = os.path.dirname(sage.env.__file__)
STANDARD_LIBRARY = sysconfig.get_path("stdlib")


def lies_in(path: str, folder: str) -> bool:
    return (path + "/").startswith(folder.rstrip("/") + "/")


def calling_files() -> Iterator[str]:
    """From the innermost outwards. A module's name would not do: the cell and its scripts run as `sage.all`."""
    frame: Any = sys._getframe()
    while frame is not None:
        if frame.f_globals is not globals():
            yield frame.f_code.co_filename
        frame = frame.f_back


def is_package(file: str) -> bool:
    return lies_in(file, SAGE_PACKAGE) or "/site-packages/" in file or "/dist-packages/" in file


def is_standard(file: str) -> bool:
    return file.startswith("<frozen ") or (lies_in(file, STANDARD_LIBRARY) and not is_package(file))


def is_called_by_sage() -> bool:
    """With none of the user's code between."""
    for file in calling_files():
        if lies_in(file, SAGE_PACKAGE) or not (is_package(file) or is_standard(file)):
            return lies_in(file, SAGE_PACKAGE)
    return False


def is_called_by_user() -> bool:
    """Directly, or through the standard library."""
    return not is_package(next((file for file in calling_files() if not is_standard(file)), ""))


def is_setting(path: str) -> bool:
    """GAP and Maxima read their hidden files in the home folder as they start, and list that folder."""
    home = os.path.expanduser("~")
    return path.startswith(home + "/.") or path == home != os.getcwd()


def is_database(path: str) -> bool:
    with contextlib.suppress(OSError):
        if os.path.isfile(path):
            with open(path, "rb") as file:
                return file.read(len(SQLITE_HEADER)) == SQLITE_HEADER
    return False


def strings_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, (list, dict)):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings_in(item)


class FileWatch:
    def __init__(self, code: ast.AST, variables: Any, folder_reads: Callable[..., Any]) -> None:
        self.inodes: dict[str, int] = {}
        self.written: set[str] = set()
        self.searched_for_modules: set[str] = set()
        self.is_complete = True
        self.has_ended = False
        self.stat = os.stat
        engine = [sys.prefix, sys.base_prefix, sage.env.SAGE_LOCAL, sage.env.DOT_SAGE]
        engine += [SAGE_PACKAGE, os.path.dirname(sage.misc.temporary_file.tmp_dir().rstrip("/"))]
        engine += [folder for folder in sys.path if folder.endswith(("site-packages", "dist-packages"))]
        engine += [os.path.expanduser(folder) for folder in ("~/.cache", "~/.config/matplotlib")]
        self.not_data = [folder for folder in SYSTEM + engine if folder and not lies_in(os.getcwd(), folder)]
        constants = [node.value for node in ast.walk(code) if isinstance(node, ast.Constant)]
        for text in strings_in([constants, variables]):
            for word in {text, *WORD.findall(text[:MOST_PATHS])}:
                if os.path.isfile(word) or FILE_NAME.fullmatch(word):
                    self.add(word)
        self.only_named = set(self.inodes)
        self.reads = folder_reads(self.is_data)
        for name in ("stat", "lstat", "access"):
            self.wrap(name)
        sys.addaudithook(self.hear)

    def is_data(self, path: str) -> bool:
        return not any(lies_in(path, folder) for folder in self.not_data)

    def add(self, name: str) -> None:
        path = os.path.join(os.getcwd(), name)
        if path in self.inodes or path in self.written or not self.is_data(path):
            return
        try:
            self.inodes[path] = self.stat(path).st_ino
        except (OSError, ValueError):
            self.inodes[path] = 0

    def wrap(self, name: str) -> None:
        """These raise no audit event. Libraries use them to search for programs and settings, which are not data."""
        original = getattr(os, name)

        @functools.wraps(original)
        def wrapped(path: Any, *arguments: Any, **options: Any) -> Any:
            if isinstance(path, (str, bytes, os.PathLike)) and not self.has_ended and is_called_by_user():
                self.looked_at(os.fsdecode(path))
            return original(path, *arguments, **options)

        setattr(os, name, wrapped)
        for able in (os.supports_fd, os.supports_dir_fd, os.supports_follow_symlinks, os.supports_effective_ids):
            if original in able:
                able.add(wrapped)

    def looked_at(self, name: str) -> None:
        if not lies_in(os.getcwd(), os.path.abspath(name)):  # Resolving a path looks at each folder above it.
            self.only_named.discard(os.path.join(os.getcwd(), name))
            self.add(name)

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
            self.is_complete &= is_called_by_sage()
        elif event == "os.fork":  # What the child learns ends with it.
            self.is_complete = False
        elif event in ("open", "os.listdir", "os.scandir", "sqlite3.connect") and not isinstance(arguments[0], int):
            name = os.fsdecode(arguments[0] or ".")
            if event == "open":
                self.opened(name, arguments[2])
            elif "importlib" in (caller := next(calling_files(), "")):
                self.searched_for_modules.add(os.path.abspath(name))
            else:
                self.add(name)
                # The entries of a scan give sizes and times, by a method that cannot be wrapped.
                self.is_complete &= event != "os.scandir" or is_standard(caller) or is_package(caller)

    def report(self) -> dict[str, Any]:
        """`files` has the inode that each path had when it was first met, or is None if they are not all known."""
        self.has_ended = True
        read = self.reads.take()
        for path in (read or set()) - self.searched_for_modules - set(map(os.path.normpath, self.written)):
            if not is_setting(path):
                self.add(path)
        # A writer that stays open changes only the log, which need not exist yet.
        for path in filter(is_database, list(self.inodes)[:MOST_PATHS]):
            self.add(os.path.realpath(path) + "-wal")
        known = self.is_complete and read is not None and len(self.inodes) <= MOST_PATHS
        files = {path: str(inode) for path, inode in self.inodes.items()}
        return {
            "files": files if known and all(map(str.isprintable, files)) else None,
            "unwatched": self.reads.unwatched,
        }
