"""A process's own connection to the server, which learns from it who to signal, and when it has ended."""

import json
import os
import select
import socket
from typing import Any

from reckon_kernel import forking

Order = dict[str, Any]


class Link:
    def __init__(self, role: str, token: str, **facts: object) -> None:
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.connect(os.environ["RECKON_LINK"])
        self.socket.sendall(json.dumps({"role": role, "token": token, **facts}).encode() + b"\n")
        self.unread = b""

    def receive(self) -> Order | None:
        """The next order, or None once the server has let go. Meanwhile it reaps the children that end."""
        readable = select.poll()  # select() fails on a descriptor past 1023, which a session's code can bring about.
        readable.register(self.socket, select.POLLIN)
        while b"\n" not in self.unread:
            forking.reap()
            if not readable.poll(forking.REAP_SECONDS * 1000):
                continue
            try:
                more = self.socket.recv(65536)
            except ConnectionError:
                return None
            if not more:
                return None
            self.unread += more
        line, _, self.unread = self.unread.partition(b"\n")
        order: Order = json.loads(line)
        return order

    def close(self) -> None:
        self.socket.close()
