"""A proxy between one node and NATS that loses messages on their way to the node."""

import contextlib
import socket
import threading
import time


class LossyBus:
    def __init__(self, nats):
        self.target = ("127.0.0.1", nats.port)
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"nats://127.0.0.1:{self.listener.getsockname()[1]}"
        self.loses = lambda message: False
        self.lost = []
        self.refusing = False
        self.seconds_per_byte_up = 0
        self.bytes_up = 0
        self.sockets = []
        threading.Thread(target=self.accept, daemon=True).start()

    def lose_next(self, *texts):
        """Loses the next message that holds all of the texts."""
        count = len(self.lost)
        self.loses = lambda message: (len(self.lost) == count
                                      and all(text.encode() in message for text in texts))

    def cut(self):
        """Drops the connection, and takes no other until `refusing` is cleared."""
        self.refusing = True
        while self.sockets:
            with contextlib.suppress(OSError):
                self.sockets.pop().shutdown(socket.SHUT_RDWR)

    def close(self):
        self.cut()
        self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()

    def accept(self):
        with contextlib.suppress(OSError):
            while True:
                threading.Thread(target=self.serve, args=self.listener.accept()[:1],
                                 daemon=True).start()

    def serve(self, node):
        with contextlib.suppress(OSError), node, socket.create_connection(self.target) as nats:
            if self.refusing:
                return
            self.sockets += [node, nats]
            for end in node, nats:
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            threading.Thread(target=self.pass_up, args=(node, nats), daemon=True).start()
            with nats.makefile("rb") as lines:
                self.pass_down(lines, node)
            node.shutdown(socket.SHUT_RDWR)

    def pass_up(self, node, nats):
        with contextlib.suppress(OSError):
            while chunk := node.recv(1 << 16):
                nats.sendall(chunk)
                self.bytes_up += len(chunk)
                time.sleep(len(chunk) * self.seconds_per_byte_up)
            nats.shutdown(socket.SHUT_RDWR)

    def pass_down(self, lines, node):
        for line in lines:
            message = lines.read(int(line.split()[-1]) + 2) if line.startswith(b"MSG") else b""
            if message and self.loses(message):
                self.lost.append(message)
            else:
                node.sendall(line + message)
