"""The kernel's side of the Jupyter wire protocol: signed messages on the shell and IOPub sockets."""

import contextlib
import hashlib
import hmac
import json
import os
import signal
import socket
import stat
import time
import uuid
from typing import Any

import zmq

from reckon_kernel import forking

DELIMITER = b"<IDS|MSG>"
INTERRUPTS = {signal.SIGINT, signal.SIGALRM}
Json = dict[str, Any]


class Channels:
    def __init__(self, connection: Json) -> None:
        before = set(forking.descriptors())
        self.key = connection["key"].encode()
        self.prefix = connection["ip"]
        self.session = str(uuid.uuid4())
        self.context = zmq.Context()
        self.shell = self.context.socket(zmq.ROUTER)
        self.iopub = self.context.socket(zmq.XPUB)
        self.iopub.sndhwm = 0
        self.shell.bind(f"ipc://{self.prefix}-{connection['shell_port']}")
        self.iopub.bind(f"ipc://{self.prefix}-{connection['iopub_port']}")
        self.own = set(forking.descriptors()) - before
        self.process = os.getpid()
        self.sender: list[bytes] = []
        self.parent = b"{}"

    def sign(self, parts: list[bytes]) -> bytes:
        return hmac.new(self.key, b"".join(parts), hashlib.sha256).hexdigest().encode()

    def wait_for_subscriber(self) -> None:
        self.iopub.recv()
        self.publish("iopub_welcome", {"subscription": ""})

    def receive(self) -> tuple[str, Json, Json]:
        """The type, metadata and content of the next request that is rightly signed."""
        while True:
            frames = self.shell.recv_multipart()
            start = frames.index(DELIMITER) if DELIMITER in frames else len(frames)
            parts = frames[start + 2 : start + 6]
            if len(parts) == 4 and hmac.compare_digest(self.sign(parts), frames[start + 1]):
                self.sender, self.parent = frames[:start], parts[0]
                return json.loads(parts[0])["msg_type"], json.loads(parts[2]), json.loads(parts[3])

    def send(self, channel: Any, route: list[bytes], kind: str, content: Json) -> None:
        if os.getpid() != self.process:
            return
        date = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        header = {"msg_id": os.urandom(16).hex(), "session": self.session, "username": "", "date": date}
        header |= {"msg_type": kind, "version": "5.3"}
        body = json.dumps(content, ensure_ascii=False).encode(errors="replace")
        parts = [json.dumps(header).encode(), self.parent, b"{}", body]
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, INTERRUPTS)  # Half a message would spoil the next one too.
        try:
            channel.send_multipart([*route, DELIMITER, self.sign(parts), *parts])
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def publish(self, kind: str, content: Json) -> None:
        self.send(self.iopub, [kind.encode()], kind, content)

    def reply(self, kind: str, content: Json) -> None:
        self.send(self.shell, self.sender, kind, content)

    def abandon(self) -> None:
        """In a fork, where ZeroMQ's threads are gone and none of its calls may be made."""
        for number, mode in forking.descriptors().items():
            if stat.S_ISSOCK(mode):
                with contextlib.suppress(OSError), socket.socket(fileno=os.dup(number)) as peer:
                    if str(peer.getsockname()).startswith(self.prefix):
                        self.own.add(number)
        for number in self.own:
            os.close(number)
        ABANDONED.append(self)


ABANDONED: list[Channels] = []  # Never collected, so never closed through ZeroMQ.
