"""What a fork shares with its parent, and how a copy is made to stand alone."""

import contextlib
import fcntl
import gc
import io
import os
import random
import stat
import sys
import threading
import warnings
from typing import NamedTuple

from reckon_kernel import interfaces

REAP_SECONDS = 2  # How long an idle process leaves an ended child, which counts against the limit on processes.


def is_safe() -> bool:
    """Another thread may hold a lock that the copy would wait on for ever."""
    return len(os.listdir("/proc/self/task")) == 1


def fork() -> int:
    """Unlike os.fork(), leaves Python's random numbers as they were."""
    state = random.getstate()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)  # ZeroMQ's threads, which no copy uses.
        child = os.fork()
    if child == 0:
        random.setstate(state)
    return child


def reap() -> None:
    with contextlib.suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0] != 0:
            pass


def descriptors() -> dict[int, int]:
    """The mode of each open one, past the standard three."""
    modes = {}
    for name in os.listdir("/proc/self/fd"):
        with contextlib.suppress(OSError):
            modes[int(name)] = os.fstat(int(name)).st_mode
    return {number: mode for number, mode in modes.items() if number > 2}


class FileState(NamedTuple):
    offset: int
    is_written: bool  # At its offset, as opposed to read or appended to.
    version: tuple[int, int]


def version_of(number: int) -> tuple[int, int]:
    status = os.fstat(number)
    return status.st_size, status.st_mtime_ns


def flush_files() -> dict[int, int]:
    """Gives the flags of each open one."""
    flags = {number: fcntl.fcntl(number, fcntl.F_GETFL) for number, mode in descriptors().items() if stat.S_ISREG(mode)}
    if any(own & os.O_ACCMODE for own in flags.values()):
        for value in gc.get_objects():
            if type(value) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
                with contextlib.suppress(OSError, ValueError):
                    if value.fileno() in flags:  # A full pipe would wait for ever.
                        value.flush()
    return flags


def open_files() -> dict[int, FileState]:
    flags = flush_files()  # Or both sides of the fork would write what is waiting.
    files = {}
    for number, own in flags.items():
        with contextlib.suppress(OSError):
            is_written = bool(own & os.O_ACCMODE) and not own & os.O_APPEND
            files[number] = FileState(os.lseek(number, 0, os.SEEK_CUR), is_written, version_of(number))
    return files


def put_in_place(own: int, number: int) -> None:
    os.dup2(own, number, os.get_inheritable(number))
    os.close(own)


def cut(number: int) -> None:
    """Reading or writing it will raise."""
    put_in_place(os.open(os.devnull, os.O_PATH), number)


def unshare_descriptors(files: dict[int, FileState]) -> bool:
    """Gives each file an offset of its own. A pipe or socket cannot be shared, and is cut. Says whether any was."""
    any_cut = False
    for number, mode in descriptors().items():
        flags = fcntl.fcntl(number, fcntl.F_GETFL)
        if stat.S_ISDIR(mode) or flags & os.O_PATH or (stat.S_ISCHR(mode) and not os.isatty(number)):
            continue
        try:
            offset = files[number].offset
            put_in_place(os.open(f"/proc/self/fd/{number}", flags & (os.O_ACCMODE | os.O_APPEND)), number)
            os.lseek(number, offset, os.SEEK_SET)
        except (KeyError, OSError):
            cut(number)
            any_cut = True
    return any_cut


def cut_written_files(files: dict[int, FileState], only_changed: bool) -> bool:
    """Writing at an old offset would spoil what the other side of the fork has written."""
    spoilt = [
        n for n, file in files.items() if file.is_written and not (only_changed and file.version == version_of(n))
    ]
    for number in spoilt:
        cut(number)
    return bool(spoilt)


def has_shared_memory() -> bool:
    with open("/proc/self/maps") as regions:
        return " rw-s " in regions.read()


def what_a_copy_lacks() -> list[str]:
    lacks = [f"the variables of the {name} interface" for name, _ in interfaces.running()]
    return lacks + ["running threads"] * (threading.active_count() > 1)


def reseed() -> None:
    """Sage hands its seed on to PARI only for its own methods, so that is seeded here too."""
    from sage.all import pari
    from sage.misc.randstate import set_random_seed

    random.seed()
    set_random_seed()
    pari.setrand(random.getrandbits(62) + 1)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()


def seed_gap() -> None:
    """Apart from the rest, since it would start GAP in a session that has no use for it."""
    from sage.libs.gap.libgap import libgap

    libgap.eval(f"Reset(GlobalMersenneTwister, {random.SystemRandom().getrandbits(62)})")
