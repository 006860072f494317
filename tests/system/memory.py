"""The memory of a server and all its children, as the kernel counts it."""

import contextlib
import re
import threading
from pathlib import Path

from engines import descendants


def megabytes_in(pid, file, label):
    with contextlib.suppress(OSError, TypeError):  # It has ended.
        return int(re.search(rf"^{label}:\s*(\d+)", Path(f"/proc/{pid}/{file}").read_text(), re.MULTILINE)[1]) / 1024
    return 0


def own_peak(pid):
    return megabytes_in(pid, "status", "VmHWM")


class TreePeak:
    """Shared pages count once. The server's own peak is exact, and the tree's is sampled."""

    def __init__(self, pid):
        self.pid, self.megabytes, self.ended = pid, 0, threading.Event()
        self.thread = threading.Thread(target=self.watch)

    def watch(self):
        while not self.ended.wait(0.05):
            now = sum(megabytes_in(pid, "smaps_rollup", "Pss") for pid in [self.pid, *descendants(self.pid)])
            self.megabytes = max(self.megabytes, now, own_peak(self.pid))

    def __enter__(self):
        self.thread.start()
        return self

    def __exit__(self, *_):
        self.ended.set()
        self.thread.join()
