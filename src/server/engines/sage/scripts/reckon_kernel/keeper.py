"""A session's first process. Whatever the session starts stays below it, and ends when the server lets go of it."""

import contextlib
import ctypes
import glob
import json
import os
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable
from typing import NoReturn

from reckon_kernel import forking
from reckon_kernel.link import Link, Order

KEEPER = b"reckon-keeper"
PR_SET_NAME = 15
PR_SET_CHILD_SUBREAPER = 36
libc = ctypes.CDLL(None)


def own_children() -> list[int]:
    """The living ones, without the keepers of sessions that were copied from this one."""
    found = []
    for listing in glob.glob("/proc/self/task/*/children"):
        with open(listing) as children:
            for child in children.read().split():
                with contextlib.suppress(OSError), open(f"/proc/{child}/comm", "rb") as name:
                    if name.read().strip() != KEEPER:
                        found.append(int(child))
    return found


def keep(order: Order, kernel: Callable[[], object]) -> NoReturn:
    """Turns this process into a keeper, and runs the kernel in a child of it."""
    try:
        os.setsid()
        libc.prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        for number, name, flags in (
            (0, os.devnull, os.O_RDONLY),
            (1, order["stdout"], os.O_WRONLY),
            (2, order["stderr"], os.O_WRONLY),
        ):
            opened = os.open(name, flags)
            os.dup2(opened, number)
            os.close(opened)
        libc.prctl(PR_SET_NAME, KEEPER, 0, 0, 0)
        if forking.fork() == 0:
            libc.prctl(PR_SET_NAME, b"sage-kernel", 0, 0, 0)
            os.setpgid(0, 0)
            kernel()
            os._exit(0)
        with contextlib.suppress(OSError):
            Link("keeper", order["session"]).receive()
        # The children of each one killed become ours, for the next round.
        while children := own_children():
            for child in children:
                os.kill(child, signal.SIGKILL)
            for child in children:
                os.waitpid(child, 0)
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(0)


def start(order: Order, template: Link) -> None:
    if order["stock"] or not forking.is_safe():
        subprocess.Popen([sys.executable, os.path.dirname(__file__) + "/..", "--stock", json.dumps(order)])
    elif forking.fork() == 0:
        from reckon_kernel.kernel import Kernel

        template.close()
        keep(order, lambda: Kernel(order).run())


def start_stock(text: str) -> NoReturn:
    """Sage's own Jupyter kernel, in a process that has not yet loaded Sage."""
    order = json.loads(text)

    def kernel() -> None:
        import sage.all  # noqa: F401
        from ipykernel.kernelapp import IPKernelApp
        from sage.repl.ipython_kernel.kernel import SageKernel

        SageKernel.help_links = []  # Finding them takes three seconds.
        path = order["connection"]["ip"] + ".json"
        with open(path, "w") as file:
            json.dump(order["connection"], file)
        application = IPKernelApp.instance(kernel_class=SageKernel, capture_fd_output=False, parent_handle=0)
        application.log_connection_info = lambda: None
        application.initialize(["-f", path, "--HistoryManager.enabled=False", "--log-level=ERROR"])
        link = Link("kernel", order["token"], stock=True)
        application.start()
        link.close()

    keep(order, kernel)
