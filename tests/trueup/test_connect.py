"""What only `connect` meets: answers that are lost, a server that is away, and a wrong address or token."""

import contextlib
import logging
import os
import socket
import socketserver
import ssl
import subprocess
import sys
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor

import pytest

import trueup
from tests.support.api import PARAMS, SECRETS, serving
from tests.support.desk import RECIPE
from tests.support.relay import Relay
from tests.support.servers import free_port, wait_for
from tests.support.tasks import ruling_card
from tests.support.world import ISSUED
from trueup.remote import ledger as remote

TOKEN = SECRETS["bot"]
WHO = {"key": "k1", "actor": "bot", "conversation": "c1"}
LAMP = {"title": "Lamp"}


def status(code, head=""):
    return lambda _: f"HTTP/1.1 {code} Oops\r\n{head}Content-Length: 6\r\n\r\n<html>".encode()


LOSSES = {
    "no answer": lambda answer: b"",
    "half a head": lambda answer: answer[:25],
    "half a body": lambda answer: answer[:-10],
    **{str(code): status(code) for code in (502, 503, 504)},
}


class Spoiler(socketserver.ThreadingTCPServer):
    """A relay that passes each request on, and gives `spoil(answer)` in place of the server's answer."""

    daemon_threads = True

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), _Spoiling)
        self.target, self.url = ("127.0.0.1", port), f"http://127.0.0.1:{self.server_address[1]}"
        self.routes, self.spoil = [], lambda route, answer: answer

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def lose_every_other(self, loss):
        self.routes.clear()
        self.spoil = lambda route, answer: loss(answer) if len(self.routes) % 2 else answer


class _Spoiling(socketserver.StreamRequestHandler):
    def handle(self):
        lines = list(iter(lambda: self.rfile.readline().strip(), b""))
        size = next((int(each[15:]) for each in lines if each.lower().startswith(b"content-length:")), 0)
        with socket.create_connection(self.server.target) as server:
            server.sendall(b"\r\n".join([*lines, b"Connection: close", b"", self.rfile.read(size)]))
            answer = server.makefile("rb").read()
        self.server.routes.append(route := lines[0].split()[1].decode().rpartition("/")[2])
        self.wfile.write(self.server.spoil(route, answer))


@pytest.fixture
def api(lite):
    lite.configure(tools={"create_ticket": RECIPE})
    with serving(lite) as api:
        yield api


@pytest.fixture
def spoiler(api):
    with Spoiler(api.port) as relay:
        yield relay


@pytest.fixture
def ledger(spoiler):
    with trueup.connect(spoiler.url, TOKEN) as ledger:
        yield ledger


@pytest.fixture
def nowhere():
    """An address that is ours, and where nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


def turn_of(ledger):
    return ledger.turn(conversation="c1", message_id="m1", actor="bot", text="Please help")


@pytest.mark.parametrize("loss", LOSSES)
def test_a_request_whose_answer_is_lost_is_repeated_and_the_write_runs_once(
    loss, ledger, spoiler, desk, sandbox
):
    spoiler.lose_every_other(LOSSES[loss])
    assert ledger.submit("stripe.refund", PARAMS, **WHO).text == ISSUED
    sandbox.add_payment("pi_2")
    params, who = PARAMS | {"payment": "pi_2"}, WHO | {"key": "k2"}
    own = ledger.attempt("stripe.refund", params, send=lambda _: sandbox.refund("pi_2", 1200), **who)
    turn = turn_of(ledger)
    step = turn.guard("create_ticket", LAMP, desk.create_ticket)

    assert (own.outcome, step.outcome, step.ran) == ("done", "done", True)
    assert (len(sandbox.refunds()), len(desk.tickets())) == (2, 1)
    assert turn.reply("Here you are.").text == f"Here you are.\n\n✓ {step.receipt.text}"
    once = ["operations", "attempts", "report", "turns", "guard", "report", "reply"]
    assert spoiler.routes == [route for route in once for _ in range(2)]


def test_what_is_not_safe_to_repeat_arrives_once(ledger, spoiler, desk):
    turn = turn_of(ledger)
    ledger.cards.add(ruling_card())
    for call in (
        lambda: ledger.checkins.create(decider="dana", conversation="c1"),
        lambda: turn.begin("notify"),
        lambda: turn.observe("rename", {"id": 1}),
        lambda: turn.call("own", LAMP, own={"own": desk.create_ticket}),
    ):
        spoiler.lose_every_other(LOSSES["no answer"])
        with pytest.raises(trueup.ServerUnreachable, match="may have been recorded, so it was not repeated"):
            call()
        assert len(spoiler.routes) == 1
    assert desk.tickets() == []


def test_a_tool_does_not_run_if_its_leave_never_comes(ledger, spoiler, desk):
    turn = turn_of(ledger)
    spoiler.spoil = lambda route, answer: b""
    with pytest.raises(trueup.ServerUnreachable, match=r"may have been recorded\. Its tool was not run"):
        turn.guard("create_ticket", LAMP, desk.create_ticket)
    assert (spoiler.routes.count("guard"), desk.tickets()) == (5, [])


def test_a_write_does_not_run_while_the_server_is_down(nowhere):
    ledger, sent = trueup.connect(nowhere, TOKEN), []
    with pytest.raises(
        trueup.DatabaseUnavailable, match=r"cannot be reached\. This request recorded and ran nothing"
    ):
        ledger.attempt("stripe.refund", PARAMS, send=sent.append, **WHO)
    assert sent == []


def test_a_server_that_is_known_to_be_down_is_asked_once_and_used_when_it_is_back(lite, monkeypatch):
    waits, port = [], free_port()
    monkeypatch.setattr("urllib3.Retry.sleep", lambda retry: waits.append(retry))
    monkeypatch.setattr("trueup.remote.server._DOWN_SECONDS", 3600)
    ledger = trueup.connect(f"http://127.0.0.1:{port}", TOKEN)
    for _ in range(3):
        with pytest.raises(trueup.ServerUnreachable):
            ledger.digest("c1")
    assert len(waits) == 4
    lite.config.write_text(f'[tokens.bot]\nrole = "bot"\nsecret = "{TOKEN}"')  # all that a guarding bot needs
    (empty := lite.folder / "empty").mkdir()
    process = lite.start(
        "--config", str(lite.config.rename(empty / "trueup.toml")), "serve", "--port", str(port)
    )
    wait_for(lambda: "API at" in process.output() or process.poll())
    assert ledger.digest("c1") == []


@pytest.mark.parametrize("way", ["guard", "attempt", "call"])
def test_a_server_that_goes_down_after_the_tool_ran_leaves_it_unconfirmed(way, lite, desk):
    lite.configure(tools={"create_ticket": RECIPE})
    with contextlib.ExitStack() as server:
        ledger = trueup.connect(server.enter_context(serving(lite)).url, TOKEN)
        turn = turn_of(ledger)

        def tool(*_, **arguments):
            server.close()
            return desk.create_ticket(**LAMP | arguments)

        if way == "attempt":
            assert ledger.attempt("stripe.refund", PARAMS, send=tool, **WHO).outcome == "unconfirmed"
        elif way == "call":
            result = turn.call("own", own={"own": tool})
            assert (result.text[:11], result.is_error) == ("UNCONFIRMED", False)
        else:
            step = turn.guard("create_ticket", LAMP, tool)
            assert (step.outcome, step.ran, step.result["id"]) == ("unconfirmed", True, 1)
            lite.sweep("5m")
            lite.sweep("5m")
            assert lite.receipt(step.key).outcome == "done"
    assert len(desk.tickets()) == 1


def test_a_server_that_never_answers_is_given_up_on(api):
    with Relay(api.port) as relay:
        relay.silences_new = True
        ledger = trueup.connect(f"http://127.0.0.1:{relay.port}", TOKEN, timeout=0.2)
        with pytest.raises(trueup.ServerUnreachable, match="did not answer in time"):
            ledger.submit("stripe.refund", PARAMS, **WHO)


def test_a_wrong_token_or_address_says_what_to_fix_and_shows_no_token(api, spoiler, caplog):
    caplog.set_level(logging.DEBUG)
    spoiler.spoil = lambda route, answer: status(307, f"Location: {api.url}/v1/turns\r\n")(answer)
    for url, token, advice in [
        (api.url, "the-secret-of-nobody", "does not know the token"),
        (api.url, SECRETS["viewer"], 'a token whose role is "bot"'),
        (api.url, f"{TOKEN}\nX: y", "printable ASCII"),
        (api.url, None, r"\[tokens.NAME\]"),
        (f"{api.url}/v1", TOKEN, "without /v1"),
        (api.url.removeprefix("http://"), TOKEN, "as in http://"),
        (api.url.replace("//", f"//bot:{TOKEN}@"), TOKEN, "Pass the token by itself"),
        (TOKEN, api.url, "address comes first"),
        (spoiler.url, TOKEN, "a redirect, which is never followed"),
    ]:
        with pytest.raises(trueup.SettingsError, match=advice) as raised:
            turn_of(trueup.connect(url, token))
        assert "the-secret" not in "".join(traceback.format_exception(raised.value))
    ledger = trueup.connect(f" {api.url}/", f"{TOKEN}\n")
    assert "the-secret" not in f"{ledger!r} {vars(ledger)} {vars(turn_of(ledger))} {caplog.text}"


def test_tls_is_verified(api, spoiler, tmp_path, monkeypatch):
    pem = tmp_path / "server.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext"
    files = ["-keyout", tmp_path / "key.pem", "-out", pem]
    subprocess.run([*command.split(), "subjectAltName=IP:127.0.0.1", *files], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem, tmp_path / "key.pem")
    front = Spoiler(api.port)
    front.socket = context.wrap_socket(front.socket, server_side=True)
    with front:
        url = front.url.replace("http:", "https:")
        with pytest.raises(trueup.SettingsError, match=r"certificate .* is not trusted"):
            trueup.connect(url, TOKEN).events()
        assert front.routes == []
        monkeypatch.setenv("SSL_CERT_FILE", str(pem))
        assert trueup.connect(url, TOKEN).events() == []
    with pytest.raises(trueup.SettingsError, match="does not speak TLS"):
        trueup.connect(api.url.replace("http:", "https:"), TOKEN).events()


def test_arguments_that_no_request_can_hold_run_nothing(api, desk):
    turn = turn_of(trueup.connect(api.url, TOKEN))
    with pytest.raises(trueup.InvalidRequest, match="over 1,000,000 bytes"):
        turn.guard("create_ticket", {"title": "x" * 5_000_000}, desk.create_ticket)
    assert desk.tickets() == []
    assert turn.guard("create_ticket", LAMP, desk.create_ticket).outcome == "done"


def test_the_feed_is_read_past_the_servers_page(api, lite, monkeypatch):
    monkeypatch.setattr(remote, "_PAGE", 2)
    for number in range(5):
        lite.ledger.cards.add(ruling_card(f"k{number}"))
    ledger, events = trueup.connect(api.url, TOKEN), lite.ledger.events()
    assert (len(events), ledger.events(), ledger.events(limit=3)) == (5, events, events[:3])


def test_threads_share_a_client(api, desk):
    turn = turn_of(trueup.connect(api.url, TOKEN))
    with ThreadPoolExecutor(8) as threads:
        titles = [f"Lamp {number % 4}" for number in range(16)]
        steps = threads.map(
            lambda title: turn.guard("create_ticket", {"title": title}, desk.create_ticket), titles
        )
        assert [step.receipt.requested["title"] for step in steps] == titles
    assert len(desk.tickets()) == 4


def run(code, *arguments):
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run(
        [sys.executable, "-c", code, *arguments], env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


FORKS = """
import os, sys, trueup
ledger = trueup.connect(*sys.argv[1:])
def port():
    ledger.events()
    return ledger._server._pool().pool.queue[-1].sock.getsockname()[1]
first = port()
if not os.fork():
    print(port() != first, flush=True)
    ledger.close()
    os._exit(0)
os.wait()
print(port() == first)
"""


def test_a_forked_child_leaves_its_parents_connection_alone(api):
    assert run(FORKS, api.url, TOKEN) == ["True", "True"]


def test_it_loads_only_what_it_needs():
    def loaded(code):
        return {name.partition(".")[0] for name in run(f"import sys, trueup; {code}; print(*sys.modules)")}

    assert not loaded("pass") & {"pydantic", "urllib3", "asyncio", "ledger"}
    assert not loaded("trueup.Receipt") & {"urllib3", "ledger"}
    heavy = {
        "ledger",
        "worker",
        "executors",
        "sqlalchemy",
        "aiohttp",
        "langchain_core",
        "pydantic_ai",
        "agents",
    }
    assert loaded("trueup.connect('http://127.0.0.1:8400', 'token')") & (heavy | {"urllib3"}) == {"urllib3"}
