"""A forward proxy on loopback. It alone knows the made-up hosts in `routes`, and it reaches no other."""

import select
import socket
import socketserver
import threading
from urllib.parse import urlsplit


class Proxy(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"127.0.0.1:{self.server_address[1]}"
        self.routes = {}  # a host's name, and its port on loopback
        self.heads = []
        self.refusal = None  # bytes to answer with before hanging up, in place of passing a request on

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A caller that hangs up is part of these tests."""


class _Handler(socketserver.StreamRequestHandler):
    rbufsize = 0

    def handle(self):
        lines = []
        while (line := self.rfile.readline()).strip():
            lines.append(line.decode())
        self.server.heads.append("".join(lines))
        if self.server.refusal is not None:
            self.wfile.write(self.server.refusal)
            return
        method, target, _ = lines[0].split()
        url = urlsplit(f"//{target}" if method == "CONNECT" else target)
        with socket.create_connection(("127.0.0.1", self.server.routes[url.hostname])) as origin:
            if method == "CONNECT":
                self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
            else:
                kept = "".join(line for line in lines[1:] if not line.lower().startswith("proxy-"))
                path = url._replace(scheme="", netloc="").geturl()
                origin.sendall(f"{method} {path} HTTP/1.1\r\n{kept}Connection: close\r\n\r\n".encode())
            other = {origin: self.connection, self.connection: origin}
            while data := (ready := select.select(list(other), [], [])[0][0]).recv(65536):
                other[ready].sendall(data)
