"""Proxies and certificates, on real sockets. No name that ends in .test is ever looked up outside."""

import base64
import os
import socket
import ssl
import subprocess
import sys
import traceback
from urllib.parse import urlsplit

import aiohttp
import pytest

from ledger.actions import Trouble, http, runtime
from ledger.operations.pace import DOWN_AFTER
from tests.support.loopback import Loopback
from tests.support.proxy import Proxy

LOGIN = "ann:s3cr%40t"
AUTHORIZATION = "Proxy-Authorization: Basic " + base64.b64encode(b"ann:s3cr@t").decode()


@pytest.fixture(autouse=True)
def looked_up(monkeypatch):
    """The names that the client tried to resolve by itself. None but localhost is found."""
    names, resolve = [], aiohttp.DefaultResolver.resolve

    async def only_localhost(self, host, *args, **kwargs):
        if host == "localhost":
            return await resolve(self, host, *args, **kwargs)
        names.append(host)
        raise socket.gaierror(socket.EAI_NONAME, "unknown")

    monkeypatch.setattr(aiohttp.DefaultResolver, "resolve", only_localhost)
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    return names


@pytest.fixture
def proxy(monkeypatch):
    with Proxy() as server:
        for name in ("HTTP_PROXY", "HTTPS_PROXY"):
            monkeypatch.setenv(name, f"http://{LOGIN}@{server.address}")
        yield server


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    file = tmp_path_factory.mktemp("tls") / "certificate"
    names = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1,DNS:api.test"]
    key = ["-newkey", "rsa:2048", "-nodes", "-keyout", file.with_name("key")]
    subprocess.run(["openssl", "req", "-x509", *key, *names, "-out", file], check=True, capture_output=True)
    return file


def origin(proxy, certificate=None):
    """The server that the proxy knows as api.test. It keeps the headers of each request."""

    def serve(handler):
        server.seen.append(dict(handler.headers))
        handler.rfile.read(int(handler.headers.get("Content-Length", 0)))
        handler.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Length: 2\r\n\r\nok")

    tls = None
    if certificate:
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(certificate, certificate.with_name("key"))
    server = Loopback(serve, tls)
    server.seen, proxy.routes["api.test"] = [], urlsplit(server.url).port
    return server


def post(url, timeout=30):
    return runtime.run(http.send("POST", url, headers={}, body=None, timeout=timeout))


def failure(url, timeout=30):
    with pytest.raises(Trouble) as caught:
        post(url, timeout)
    assert "s3cr" not in "".join(traceback.format_exception(caught.value))
    return caught.value.reason, caught.value.reached


@pytest.mark.parametrize("scheme", ["http://", ""])
@pytest.mark.parametrize("name", ["HTTP_PROXY", "http_proxy"])
def test_a_plain_request_goes_by_the_proxy_with_its_login(proxy, monkeypatch, name, scheme):
    monkeypatch.delenv("HTTP_PROXY")
    monkeypatch.setenv(name, f"{scheme}{LOGIN}@{proxy.address}")
    with origin(proxy) as server:
        assert post("http://api.test/a").body == b"ok"
    assert (AUTHORIZATION in proxy.heads[0], "Authorization" in server.seen[0]) == (True, False)


@pytest.mark.parametrize("name", ["HTTPS_PROXY", "https_proxy"])
def test_tls_goes_through_a_tunnel_and_no_login_reaches_the_provider(proxy, certificate, tmp_path, name):
    (tmp_path / ".netrc").write_text("default login me password mine\n")
    code = (
        "from ledger.actions import http, runtime\n"
        "print(runtime.run(http.send('POST', 'https://api.test/', headers={}, body='a', timeout=60)).body)"
    )
    variables = {
        name: f"http://{LOGIN}@{proxy.address}",
        "HOME": str(tmp_path),
        "SSL_CERT_FILE": str(certificate),
        "PYTHONPATH": os.pathsep.join(sys.path),
    }
    with origin(proxy, certificate) as server:
        ran = subprocess.run([sys.executable, "-c", code], env=variables, capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("b'ok'\n", "")
    assert (proxy.heads[0].split()[:2], AUTHORIZATION in proxy.heads[0]) == (
        ["CONNECT", "api.test:443"],
        True,
    )
    assert [name for name in server.seen[0] if "Authorization" in name] == []


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "LOCALHOST"])
def test_loopback_stays_direct(proxy, host):
    with origin(proxy) as server:
        assert (post(server.url.replace("127.0.0.1", host)).body, proxy.heads) == (b"ok", [])


@pytest.mark.parametrize("name", ["NO_PROXY", "no_proxy"])
@pytest.mark.parametrize("hosts", ["api.test", "other.test, .test", "API.test:80", "*"])
def test_no_proxy_names_the_hosts_to_reach_directly(proxy, monkeypatch, looked_up, name, hosts):
    monkeypatch.setenv(name, hosts)
    assert (failure("http://api.test/"), looked_up, proxy.heads) == (("unreachable", False), ["api.test"], [])


def test_no_proxy_matches_whole_names_and_the_port(proxy, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "pi.test,api.test:81")
    with origin(proxy):
        assert post("http://api.test/").body == b"ok"


@pytest.mark.parametrize(
    ("scheme", "refusal", "expected"),
    [
        ("https", b"HTTP/1.1 403 No\r\n\r\n", ("proxy_http_403", False)),
        ("https", b"HTTP/1.1 407 No\r\n\r\n", ("proxy_http_407", False)),
        ("https", b"HTTP/1.1 502 No\r\n\r\n", ("proxy_http_502", False)),
        ("https", b"", ("unreachable_via_proxy", False)),
        ("https", b"SSH-2.0\r\n", ("unreachable_via_proxy", False)),
        ("http", b"HTTP/1.1 407 No\r\n\r\n", ("proxy_http_407", False)),
        ("http", b"", ("connection_lost", True)),
    ],
)
def test_a_request_was_never_sent_only_if_the_proxy_cannot_have_passed_it_on(
    proxy, scheme, refusal, expected
):
    proxy.refusal = refusal
    assert (failure(f"{scheme}://api.test/"), len(proxy.heads)) == (expected, 1)


def test_a_proxy_that_is_silent_or_gone_or_misspelt_sent_nothing(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"{LOGIN}@127.0.0.1:{silent.getsockname()[1]}"
        monkeypatch.setenv("HTTPS_PROXY", address)
        assert failure("https://api.test/", timeout=0.2) == ("unreachable_via_proxy", False)
    assert failure("https://api.test/") == ("unreachable_via_proxy", False)
    for wrong in (f"socks5://{address}", f"{address}x", "http://"):
        monkeypatch.setenv("HTTPS_PROXY", wrong)
        assert failure("https://api.test/") == ("bad_proxy_address", False)


def test_stripe_and_a_receiver_are_reached_by_the_proxy(lite, proxy, receiver):
    proxy.routes["stripe.test"] = urlsplit(lite.sandbox.url).port
    proxy.routes["bot.test"] = urlsplit(receiver.settings["url"]).port
    lite.provider(api_base="http://stripe.test")
    lite.configure(announce={"bot": receiver.settings | {"url": "http://bot.test/"}})
    assert lite.refund().state == "succeeded"
    lite.sweep()
    assert receiver.types()[-1] == "succeeded"


def test_a_proxys_502_to_a_plain_write_leaves_it_unknown(lite, proxy, caplog):
    class RefusesWrites(list):
        def append(self, head):
            proxy.refusal = b"HTTP/1.1 502 No\r\n\r\n" if head.startswith("POST") else None

    caplog.set_level("DEBUG")
    proxy.heads, proxy.routes["stripe.test"] = RefusesWrites(), urlsplit(lite.sandbox.url).port
    lite.provider(api_base="http://stripe.test")
    assert (lite.refund().state, lite.receipt().reason) == ("unknown", "http_502")
    assert "s3cr" not in caplog.text + repr(lite.evidence())


def test_an_untrusted_certificate_says_so_and_nothing_is_sent(lite, proxy, certificate):
    with origin(proxy, certificate) as server:
        assert failure(server.url) == failure("https://api.test/") == ("untrusted_certificate", False)
        lite.provider(api_base=server.url)
        for number in range(DOWN_AFTER):
            assert lite.refund(f"k{number}", payment=f"pi_{number}").state == "requested"
        assert "untrusted_certificate" in lite.cli("doctor").output
        assert "untrusted_certificate" in lite.cli("status").output
    assert server.seen == []
