import email.utils
import socket
import threading
import time

import pytest

from ledger.actions import Trouble, http, runtime


@pytest.mark.parametrize("method", ["GET", "POST", "PUT", "PATCH", "DELETE"])
def test_no_request_is_repeated_after_a_dropped_connection(method):
    received = []

    def drop_all():
        while (connection := server.accept()[0]) and (request := connection.recv(65536)) != b"stop":
            received.append(request)
            connection.close()

    with socket.create_server(("127.0.0.1", 0)) as server:
        (thread := threading.Thread(target=drop_all)).start()
        with pytest.raises(Trouble, match="connection_lost") as caught:
            runtime.run(
                http.send(
                    method, f"http://127.0.0.1:{server.getsockname()[1]}", headers={}, body=None, timeout=5
                )
            )
        with socket.create_connection(server.getsockname()) as last:
            last.send(b"stop")
            thread.join()
    assert (len(received), caught.value.reached) == (1, True)


def test_an_answer_has_a_bounded_size(lite):
    lite.sandbox.script("empty", body=" " * (http.MAX_BODY + 1))
    assert lite.refund().reason == "answer_too_large"


@pytest.mark.parametrize(
    ("value", "seconds"), [("7", 7), ("1e9", 3600), ("-1", None), ("nan", None), ("soon", None)]
)
def test_retry_after(value, seconds):
    assert http.retry_after({"Retry-After": value}) == seconds


def test_retry_after_as_a_date():
    assert (
        500 < http.retry_after({"Retry-After": email.utils.formatdate(time.time() + 600, usegmt=True)}) <= 600
    )


@pytest.mark.parametrize(
    "text", ["Sun, 06 Nov 1994 08:49:37 GMT", "Sunday, 06-Nov-94 08:49:37 GMT", "Sun Nov  6 08:49:37 1994"]
)
def test_each_form_of_date_is_in_utc_whatever_the_hosts_zone(text, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "JST-9")
        time.tzset()
        moment = http.date_of({"Date": text})
    time.tzset()
    assert moment.isoformat() == "1994-11-06T08:49:37+00:00"
