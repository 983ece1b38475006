import pytest

from executors.mcp.wire import headers, messages, sse
from executors.mcp.wire.messages import MAX_MESSAGE, BadMessage, Oversized
from tests.support.mcp_desk import META, MODERN


@pytest.mark.parametrize(
    ("raw", "code", "key"),
    [
        (b"{", -32700, None),
        (b'{"jsonrpc":"2.0","id":1,"method":"\xff"}', -32700, None),
        ('{"jsonrpc":"2.0","id":1,"method":"a"}'.encode("utf-16"), -32700, None),
        (b'{"jsonrpc":"2.0","id":1,"method":"a","params":{"x":NaN}}', -32700, None),
        pytest.param(b"[" * 100_000, -32700, None, id="deep"),
        (b"7", -32600, None),
        (b"[]", -32600, None),
        (b"[[]]", -32600, None),
        (b'{"id":1,"method":"a"}', -32600, 1),
        (b'{"jsonrpc":"2.0","id":"a","method":7}', -32600, "a"),
        (b'{"jsonrpc":"2.0","id":null,"method":"a"}', -32600, None),
        (b'{"jsonrpc":"2.0","id":true,"method":"a"}', -32600, None),
        (b'{"jsonrpc":"2.0","id":[],"result":{}}', -32600, None),
        (b'{"jsonrpc":"2.0","id":1,"method":"a","params":"x"}', -32600, 1),
        (b'{"jsonrpc":"2.0","id":1,"method":"tools/call","method":"ping"}', -32600, None),
        (b'{"id":1,"result":{}}', -32600, None),  # the id is one of the server's, and not the client's
    ],
)
def test_a_bad_message_gets_an_error(raw, code, key):
    with pytest.raises(BadMessage) as caught:
        messages.parse(raw)
    answer = caught.value.answer()
    assert (answer["id"], answer["error"]["code"]) == (key, code)


@pytest.mark.parametrize(
    "number", ["1", "0.1", "-0.0", "12345678901234567.89", "1e999", "9" * 30, "9" * 5000]
)
def test_a_rewritten_message_keeps_its_numbers(number):
    raw = b'{"jsonrpc":"2.0","method":"a","params":{"n":[%s],"s":"\\ud800"}}' % number.encode()
    assert messages.dump(messages.parse(raw)) == raw


def test_a_bad_byte_from_the_server_spoils_only_its_own_text():
    assert messages.parse_from_server(b'{"jsonrpc":"2.0","id":1,"result":"a\xff"}')["result"] == "a\ufffd"


@pytest.mark.parametrize(
    ("head", "tail", "key"),
    [
        (b'{"jsonrpc": "2.0", "id": "a\\"b", "result": {"id": 9, "x": "xx', b'xx"}}', 'a"b'),
        (b'{"result":{"id":9,"x":"xx', b'xx","id":9},"jsonrpc":"2.0","id":4}', 4),
        (b'{"result":{"id":9,"x":"xx', b'xx","id":9}}', None),
    ],
)
def test_the_id_of_an_oversized_message_is_found_at_either_end(head, tail, key):
    assert Oversized(head, tail).fields().get("id") == key


@pytest.mark.parametrize("size", [1, 2, 1000])
@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r"])
def test_events_are_read_wherever_the_chunks_break(size, end):
    stream = (
        b": hi\n\nid: 1\ndata:\n\nretry: 250\ndata: a\ndata:b\n\n" + sse.event(b"c\nd") + b"id: 2\ndata: e\n"
    )
    stream, reader = stream.replace(b"\n", end), sse.EventReader()
    found = [data for at in range(0, len(stream), size) for data in reader.feed(stream[at : at + size])]
    assert (found, reader.last_id, reader.retry) == ([b"a\nb", b"c\nd"], "1", 0.25)


def test_the_event_after_an_oversized_one_is_read():
    stream = sse.event(b'{"id":3,"result":"%s"}' % (b"x" * MAX_MESSAGE)) + sse.event(b"next")
    first, second = sse.EventReader().feed(stream)
    assert (first.fields()["id"], second) == (3, b"next")


@pytest.mark.parametrize(
    ("value", "header"),
    [
        ("us-west1", "us-west1"),
        (True, "true"),
        (-7.0, "-7"),
        ("Hello, 世界", "=?base64?SGVsbG8sIOS4lueVjA==?="),
        (" padded ", "=?base64?IHBhZGRlZCA=?="),
        ("line1\nline2", "=?base64?bGluZTEKbGluZTI=?="),
        ("=?base64?literal?=", "=?base64?PT9iYXNlNjQ/bGl0ZXJhbD89?="),
    ],
)
def test_marked_arguments_become_headers(value, header):
    marked = {"a": {"x-mcp-header": "A"}, "b": {"x-mcp-header": "B"}, "c": {"x-mcp-header": "no\r\ntoken"}}
    mirror = headers.Mirror()
    mirror.learn(
        {
            "result": {
                "tools": [7, {"name": "t", "inputSchema": {"properties": {"in": {"properties": marked}}}}]
            }
        }
    )
    params = {"name": "t", "arguments": {"in": {"a": value, "b": None, "c": "x"}}, "_meta": META}
    assert mirror.headers({"method": "tools/call", "params": params}) == {
        "MCP-Protocol-Version": MODERN,
        "Mcp-Method": "tools/call",
        "Mcp-Name": "t",
        "Mcp-Param-A": header,
    }
