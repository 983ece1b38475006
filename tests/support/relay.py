"""A TCP relay on loopback that can break the connections through it."""

import contextlib
import socket
import threading
import time
from dataclasses import dataclass


@dataclass(eq=False)
class _Link:
    client: socket.socket
    server: socket.socket
    answers: bool = True  # whether the server's bytes reach the client
    half_open: bool = False
    silent: bool = False  # nothing is passed on in either direction, not even a close


class Relay:
    """Each fault hits the connections that are open now, and returns their number. New ones work."""

    def __init__(self, port):
        self._target = ("127.0.0.1", port)
        self._listener = socket.create_server(("127.0.0.1", 0), backlog=256)
        self.port = self._listener.getsockname()[1]
        self._links = set()
        self._closed = False
        self._over = threading.Event()
        self._trap = None
        self.silences_new = False
        self.sprung = threading.Event()

    def __enter__(self):
        self._accepting = threading.Thread(target=self._accept, daemon=True)
        self._accepting.start()
        return self

    def __exit__(self, *_):
        self._closed = True
        socket.create_connection(("127.0.0.1", self.port)).close()  # wakes `accept`
        self._accepting.join()
        self._listener.close()
        for link in self._links.copy():
            _hang_up(link.client, link.server)
        self._over.set()

    def cut(self, deaf_for=0.0):
        """Requests still arrive for `deaf_for` seconds, but their answers are lost. Then both ends close."""
        links = self._working()
        for link in links:
            link.answers = False
        time.sleep(deaf_for)
        for link in links:
            _hang_up(link.client, link.server)
        return len(links)

    def leave_half_open(self):
        """The server's end closes, and the client is never told: what it writes goes nowhere."""
        links = self._working()
        for link in links:
            link.half_open, link.answers = True, False
            _hang_up(link.server)
        return len(links)

    def silence(self):
        """Both ends stay open and their bytes are acknowledged, but nothing is passed on."""
        links = self._working()
        for link in links:
            link.silent = True
        return len(links)

    def silence_at(self, text, passing=0, and_new=False):
        """Silences the next connection to send `text`, once `passing` bytes of that request are through."""
        self._trap = (text, passing, and_new)

    def clients(self):
        """How many connections their clients have not closed."""
        return len(self._links)

    def _working(self):
        return [link for link in self._links.copy() if not (link.half_open or link.silent)]

    def _accept(self):
        while not self._closed:
            with contextlib.suppress(ConnectionError):
                threading.Thread(target=self._serve, args=[self._listener.accept()[0]], daemon=True).start()

    def _serve(self, client):
        with client, contextlib.suppress(OSError), socket.create_connection(self._target) as server:
            for end in (client, server):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._links.add(link := _Link(client, server, silent=self.silences_new))
            back = threading.Thread(target=self._answer, args=[link], daemon=True)
            back.start()
            try:
                while data := client.recv(65536):
                    if link.silent:
                        continue
                    if (trap := self._trap) and trap[0] in data:
                        self._trap, link.silent, data = None, True, data[: trap[1]]
                        self.silences_new = trap[2]
                        self.sprung.set()
                    if not link.half_open:
                        with contextlib.suppress(OSError):  # `_answer` hangs up, if the client is to know
                            server.sendall(data)
            finally:
                self._links.discard(link)
                if link.silent:
                    self._over.wait()
                _hang_up(client, server)
                back.join()

    def _answer(self, link):
        with contextlib.suppress(OSError):
            while data := link.server.recv(65536):
                if link.answers and not link.silent:
                    link.client.sendall(data)
        if not (link.half_open or link.silent):
            _hang_up(link.client)


def _hang_up(*ends):
    for end in ends:
        with contextlib.suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)
