"""A Jupyter kernel with one Python thread, which forks a checkpoint of itself after each call.

A checkpoint sleeps until the server lets go of it, has it take the kernel's place, or has it start a copy.
"""

import contextlib
import functools
import os
import re
import signal

from sage.version import version

from reckon_kernel import forking, interfaces, keeper
from reckon_kernel.channels import INTERRUPTS, Channels, Json
from reckon_kernel.link import Link, Order
from reckon_kernel.shell import Shell


class Kernel:
    def __init__(self, order: Order) -> None:
        signal.pthread_sigmask(signal.SIG_BLOCK, INTERRUPTS)  # Except while the user's code runs.
        self.order = order
        forking.reseed()
        self.is_seeded = False  # By the user, and then the seeds are part of the state that a copy gets.
        self.gap_is_seeded = False
        self.lacks: list[str] = []
        self.shell = Shell(lambda kind, content: self.channels.publish(kind, content))
        self.count = 0
        self.checkpoints: list[int] = []

    def run(self) -> None:
        # The first kernel of a session needs no checkpoint before its first call: a new session is the same.
        while True:
            self.channels = Channels(self.order["connection"])
            self.link = Link("kernel", self.order["token"], lacks=self.lacks)
            self.channels.wait_for_subscriber()
            resumed = self.count > 0 and self.take_checkpoint()
            while not resumed:
                resumed = self.answer() and self.take_checkpoint()

    def answer(self) -> bool:
        """Serves one request, and says whether it ran code."""
        kind, metadata, content = self.channels.receive()
        while signal.sigtimedwait(INTERRUPTS, 0):  # Those meant for the last call.
            pass
        self.channels.publish("status", {"execution_state": "busy"})
        reply: Json = {"status": "ok"}
        if kind == "execute_request":
            self.count += 1
            self.is_seeded |= bool(re.search(r"seed|setrand|Reset\(", content["code"]))
            if "libgap" in content["code"] and not self.gap_is_seeded and not self.is_seeded:
                self.gap_is_seeded = True
                with contextlib.suppress(Exception):  # A Sage without GAP says so when the code runs.
                    forking.seed_gap()
            reply = self.shell.execute(content["code"], metadata, self.count) | {"execution_count": self.count}
            forking.flush_files()  # The server may stop as soon as it has the reply.
        elif kind == "kernel_info_request":
            reply |= {
                "protocol_version": "5.3",
                "implementation": "reckon",
                "language_info": {"name": "sage", "version": version},
            }
        self.channels.reply(kind.replace("_request", "_reply"), reply)
        self.channels.publish("status", {"execution_state": "idle"})
        return kind == "execute_request"

    def take_checkpoint(self) -> bool:
        """Returns True in a checkpoint that is to be a kernel from now on."""
        self.channels.shell.poll(2)  # A fork would hold up the thread that is still sending the reply.
        self.checkpoints = [pid for pid in self.checkpoints if is_running(pid)]
        files, self.lacks = forking.open_files(), forking.what_a_copy_lacks()
        try:
            child = forking.fork()
        except OSError:
            return False  # The server sees from the count that its checkpoint is an older one.
        if child != 0:
            self.checkpoints.append(child)
            with contextlib.suppress(OSError):
                os.setpgid(child, child)  # Before any signal to this kernel's group.
            if not self.channels.shell.poll(0):
                self.rehearse()
            return False
        try:
            self.sleep_as_checkpoint(files)
        except BaseException:
            os._exit(1)
        return True

    def rehearse(self) -> None:
        """After a fork, the first write to each page copies it. This does that for the usual call, while none waits."""
        self.shell.rehearse()
        self.channels.publish("status", {"execution_state": "idle"})

    def sleep_as_checkpoint(self, files: dict[int, forking.FileState]) -> None:
        os.setpgid(0, 0)
        self.link.close()
        self.channels.abandon()
        if forking.unshare_descriptors(files):
            self.lacks.append("open pipes and sockets, which now raise")
        self.link = Link("checkpoint", self.order["token"], count=self.count)
        while order := self.link.receive():
            if order["do"] == "resume":
                self.wake(order, files)
                return
            if forking.fork() == 0:
                keeper.keep(order, functools.partial(self.run_as_copy, order, files))
        os._exit(0)

    def wake(self, order: Order, files: dict[int, forking.FileState]) -> None:
        self.link.close()
        self.order = order
        self.checkpoints = []
        interfaces.detach()
        if forking.cut_written_files(files, only_changed=order["do"] == "resume"):
            self.lacks.append("files open for writing, which now raise")
        if forking.has_shared_memory():
            self.lacks.append("shared memory (mmap, multiprocessing), which keeps every side's changes")

    def run_as_copy(self, order: Order, files: dict[int, forking.FileState]) -> None:
        self.wake(order, files)
        forking.unshare_descriptors(files)
        if not self.is_seeded:
            forking.reseed()
            self.gap_is_seeded = False
        self.run()


def is_running(child: int) -> bool:
    try:
        return os.waitpid(child, os.WNOHANG)[0] == 0
    except ChildProcessError:
        return False
