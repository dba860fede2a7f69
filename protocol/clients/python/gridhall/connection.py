"""One connection, a message at a time."""

from __future__ import annotations

import json
import socket
import ssl
from typing import Any

Message = dict[str, Any]

# A server that is silent for this many seconds is sent a ping, and given as long again to answer.
LONGEST_SILENCE = 30.0


class Refused(Exception):
    """The server turned a request down, and changed nothing."""

    def __init__(self, error: Message) -> None:
        super().__init__(f"{error['message']} ({error['code']})")
        self.code: str = error["code"]
        self.retry_after_ms: int | None = error.get("retry_after_ms")


class Connection:
    """Raises OSError when the connection fails."""

    def __init__(self, host: str, port: int, tls: ssl.SSLContext | None, patience: float) -> None:
        """Until `be_patient`, a silence of `patience` seconds counts as long."""
        self._socket = socket.create_connection((host, port), timeout=patience)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if tls:
            self._socket = tls.wrap_socket(self._socket, server_hostname=host)
        self._input = bytearray()

    def be_patient(self) -> None:
        self._socket.settimeout(LONGEST_SILENCE)

    def close(self) -> None:
        self._socket.close()

    def send(self, request: Message) -> None:
        self._socket.sendall(json.dumps(request).encode() + b"\n")

    def receive(self) -> Message | None:
        """The next message, or None after a long silence."""
        while (end := self._input.find(b"\n")) < 0:
            try:
                arrived = self._socket.recv(65536)
            except socket.timeout:
                return None
            if not arrived:
                raise ConnectionError("the server closed the connection")
            self._input += arrived
        message: Message = json.loads(self._input[:end])
        del self._input[:end + 1]
        return message
