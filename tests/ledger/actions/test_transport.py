"""What the one HTTP client makes of whatever comes down the socket."""

import asyncio
import gzip
import tracemalloc
import zlib

import pytest

from ledger.actions import Trouble, http, runtime

OK = b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok"
PACKED = gzip.compress(b"ok")
PACKINGS = {
    "gzip": (b"gzip", gzip.compress),
    "gzip in members": (b"gzip", lambda body: gzip.compress(body[:1]) + gzip.compress(body[1:])),
    "deflate": (b"deflate", zlib.compress),
    "raw deflate": (b"deflate", lambda body: zlib.compress(body, wbits=-zlib.MAX_WBITS)),
}
ANSWERS = {
    "plain": (OK, b"ok"),
    "chunked": (b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\no\r\n1\r\nk\r\n0\r\n\r\n", b"ok"),
    "until the close": (b"HTTP/1.0 200 OK\r\n\r\nok", b"ok"),
    "after a hint": (b"HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n" + OK, b"ok"),
    "a folded header": (b"HTTP/1.1 200 OK\r\nA: b\r\n c\r\n\td\r\nContent-Length: 2\r\n\r\nok", b"ok"),
    "no content": (b"HTTP/1.1 204 No Content\r\n\r\n", b""),
    "a redirect": (b"HTTP/1.1 307 Go\r\nLocation: /\r\nContent-Length: 0\r\n\r\n", b""),
    "gzip": (b"HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\n\r\n" + PACKED, b"ok"),
    "broken gzip": (b"HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\n\r\nnonsense", Trouble),
    "cut gzip": (b"HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\n\r\n" + PACKED[:-4], Trouble),
    "endless gzip members": (b"HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\n\r\n" + PACKED * 5000, Trouble),
    "cut": (OK[:-1], Trouble),
    "cut in a chunk": (b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\no\r\n", Trouble),
    "cut in the head": (OK[:20], Trouble),
    "only a hint": (b"HTTP/1.1 103 Early Hints\r\n\r\n", Trouble),
    "nothing": (b"", Trouble),
    "no HTTP": (b"SSH-2.0\r\n", Trouble),
    "an endless head": (b"HTTP/1.1 200 OK\r\nA: " + b"a" * 500_000, Trouble),
}


def talk(respond, *paths, lean=False, headers=None):
    """Asks for each path in turn. Returns each body, or Trouble, and the requests on each connection."""
    connections = []

    async def serve(reader, writer):
        connections.append(requests := [])
        try:
            while True:
                requests.append(await reader.readuntil(b"\r\n\r\n"))
                await respond(requests[-1].split()[1], writer)
        except (asyncio.IncompleteReadError, OSError):
            writer.close()

    async def ask(url):
        try:
            async with asyncio.timeout(0.3 if url.endswith("slow") else 60):
                return (
                    await http.send("GET", url, headers=headers or {}, body=None, timeout=60, lean=lean)
                ).body
        except (Trouble, TimeoutError):
            return Trouble

    async def run():
        server = await asyncio.start_server(serve, "127.0.0.1", 0)
        origin = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        try:
            return [await ask(origin + path) for path in paths]
        finally:
            server.close()

    return runtime.run(run()), connections


async def echo(path, writer):
    await asyncio.sleep(0.5 if path == b"/slow" else 0)
    writer.write(
        b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%b" % (len(path), path) + OK * (path == b"/twice")
    )


@pytest.mark.parametrize("lean", [True, False])
@pytest.mark.parametrize("name", ANSWERS)
def test_each_kind_of_answer(name, lean):
    async def respond(_, writer):
        writer.write(ANSWERS[name][0])
        writer.close()

    bodies, connections = talk(respond, "/", lean=lean)
    assert (bodies, len(connections)) == ([ANSWERS[name][1]], 1)


def test_a_connection_is_kept_but_never_after_an_answer_that_is_late_or_one_too_many():
    bodies, connections = talk(echo, "/a", "/slow", "/b", "/twice", "/c")
    assert bodies == [b"/a", Trouble, b"/b", b"/twice", b"/c"]
    assert [len(requests) for requests in connections] == [2, 2, 1]


def test_an_address_is_escaped_and_a_header_cannot_start_another():
    assert talk(echo, "/caf\xe9 x")[0] == [b"/caf%C3%A9%20x"]
    with pytest.raises(ValueError, match="header"):
        talk(echo, "/", headers={"a": "1\r\nb: 2"})


def packed(packing, body):
    name, pack = PACKINGS[packing]
    body = pack(body)

    async def respond(_, writer):
        writer.write(
            b"HTTP/1.1 200 OK\r\nContent-Encoding: %b\r\nContent-Length: %d\r\n\r\n%b"
            % (name, len(body), body)
        )

    return respond


@pytest.mark.parametrize("packing", PACKINGS)
def test_a_packed_answer_is_read_up_to_the_limit(packing):
    assert talk(packed(packing, b"ok"), "/")[0] == [b"ok"]
    assert talk(packed(packing, b"a" * http.MAX_BODY), "/")[0] == [b"a" * http.MAX_BODY]
    assert talk(packed(packing, b"a" * (http.MAX_BODY + 1)), "/")[0] == [Trouble]


@pytest.mark.parametrize("packing", PACKINGS)
def test_a_packed_answer_far_past_the_limit_is_not_unpacked_whole(packing, monkeypatch):
    monkeypatch.setattr(http, "MAX_BODY", 1_000_000)
    respond = packed(packing, bytes(50_000_000))
    http.load()
    tracemalloc.start()
    try:
        assert talk(respond, "/")[0] == [Trouble]
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()
