"""Learns from Linux's inotify what is read in the caller's folders, by whatever code. It is sent as text with cell.py.

inotify does not say who reads. What another program reads meanwhile counts too, which can only cost a needless run.
"""

import collections
import contextlib
import ctypes
import os
import struct
from collections.abc import Callable, Iterator

MOST_FOLDERS = 2_000  # Each run of a cell lists them all, and the user's other programs need watches too.
IN_ACCESS, IN_CLOSE_NOWRITE, IN_Q_OVERFLOW = 0x1, 0x10, 0x4000
EVENT = struct.Struct("iIII")  # The watch, the kind, a cookie, and the size of the name that follows.
BUFFER_BYTES = 65_536
HOLD_ONLY_CODE = ("node_modules", "site-packages", "__pycache__")


class FolderReads:
    def __init__(self, roots: list[str], is_data: Callable[[str], bool]) -> None:
        self.libc = ctypes.CDLL(None)
        has_inotify = hasattr(self.libc, "inotify_init1")  # A gateway need not run Linux.
        self.descriptor = self.libc.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC) if has_inotify else -1
        self.watched: dict[int, str] = {}
        waiting = collections.deque(filter(os.path.exists, dict.fromkeys([os.getcwd(), *roots])))
        while waiting and self.watch(waiting[0]):
            with contextlib.suppress(OSError), os.scandir(waiting.popleft()) as entries:
                waiting += [
                    entry.path
                    for entry in entries
                    if entry.is_dir(follow_symlinks=False)
                    and not (entry.name.startswith(".") or entry.name in HOLD_ONLY_CODE)
                    and is_data(entry.path)
                    and os.access(entry.path, os.R_OK)
                ]
        self.unwatched = waiting[0] if waiting else ""
        self.take()  # Those of the listings above.

    def watch(self, path: str) -> bool:
        if self.descriptor < 0 or len(self.watched) >= MOST_FOLDERS:
            return False
        number = self.libc.inotify_add_watch(self.descriptor, os.fsencode(path), IN_ACCESS | IN_CLOSE_NOWRITE)
        if number >= 0:
            self.watched[number] = path
        return bool(number >= 0)

    def events(self) -> Iterator[tuple[int, int, str]]:
        with contextlib.suppress(BlockingIOError):
            while self.watched:
                data = os.read(self.descriptor, BUFFER_BYTES)
                at = 0
                while at < len(data):
                    number, kind, _, size = EVENT.unpack_from(data, at)
                    at += EVENT.size + size
                    yield number, kind, os.fsdecode(data[at - size : at].rstrip(b"\0"))

    def take(self) -> set[str] | None:
        """The files and folders that were read since the last call, or None if there were too many to keep."""
        events = set(self.events())
        if any(kind & IN_Q_OVERFLOW for _, kind, _ in events):
            return None
        return {os.path.normpath(os.path.join(self.watched[number], name)) for number, _, name in events}
