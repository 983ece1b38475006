"""The port's HTTP client: its settings, what it sends and records, and the bound on pages."""

import asyncio
from pathlib import Path

import pytest

from ledger.actions import (
    Call,
    HttpClient,
    Provider,
    ProviderSettings,
    Secret,
    SettingsError,
    Trouble,
    read_pages,
    runtime,
)
from tests.support.service import TOKEN, Service


class ShopSettings(ProviderSettings):
    url: Secret
    key: Secret


class Shop(Provider):
    def actions(self):
        return {}


def client(url, key=TOKEN, **options):
    provider = Shop("shop", ShopSettings(type="shop", url=url, key=key), Path())
    return HttpClient(provider, address_setting="url", bearer_setting="key", **options)


@pytest.mark.parametrize(
    "url",
    ["127.0.0.1", "ftp://127.0.0.1", "http://", "http://127.0.0.1:0", "http://[::1", "http://127.0.0.1/?a=b"],
)
def test_a_bad_address_is_named_at_once_or_when_its_variable_is_read(url, monkeypatch):
    problem = r"^Bad settings: providers\.shop\.url: write it as https://host or https://host/path\.$"
    with pytest.raises(SettingsError, match=problem):
        client(url)
    later = client("${SHOP_URL}")
    monkeypatch.setenv("SHOP_URL", url)
    with pytest.raises(SettingsError, match=problem):
        later.prepare()


@pytest.mark.parametrize("key", ["hush hush", "hush\n", "hüsh"])
def test_a_bad_token_is_named_and_not_quoted(key):
    with pytest.raises(SettingsError) as raised:
        client("http://127.0.0.1", key).prepare()
    assert str(raised.value) == "Bad settings: providers.shop.key: it holds a space or is not ASCII."


def test_a_request_carries_the_credentials_and_the_evidence_does_not():
    async def send(url):
        call = Call(lambda: asyncio.sleep(0), 10, asyncio.get_running_loop().time() + 30)
        shop = client(f"{url}/v1/", headers={"X-Team": Secret("a")}, query={"sig": Secret("hush")})
        query, headers = {"q": ["a&b", "c d"], "sig": "mine"}, {"x-team": "b"}
        await shop.request(call, "POST", "/find?page=2", query=query, json={"b": 1, "a": 2}, headers=headers)
        return call.exchanges

    with Service() as service:
        [exchange] = runtime.run(send(service.url))
    [seen] = service.seen
    assert (seen.path, seen.query) == ("/v1/find", {"page": ["2"], "q": ["a&b", "c d"], "sig": ["hush"]})
    assert (seen.body, seen.headers["Content-Type"]) == (b'{"a": 2, "b": 1}', "application/json")
    assert (seen.headers["Authorization"], seen.headers.get_all("X-Team")) == (f"Bearer {TOKEN}", ["b"])
    assert (exchange.request, exchange.params, exchange.answer) == ("POST /find", None, None)


@pytest.mark.parametrize(
    "link", ["http://127.0.0.1:81/v1/a", "https://127.0.0.1:8/v1/a", "http://127.0.0.1:8/v12/a", "/v1/a"]
)
def test_only_a_link_below_the_address_has_a_path(link):
    shop = client("http://127.0.0.1:8/v1")
    assert shop.path_of("HTTP://127.0.0.1:8/v1/a?Page=2") == "/a?Page=2"
    with pytest.raises(Trouble, match="link_to_another_host"):
        shop.path_of(link)


def pages(following):
    async def read(cursor):
        return f"page {cursor}", following[cursor]

    async def collect():
        return [page async for page in read_pages(read, 0, limit=3)]

    return asyncio.run(collect())


def test_a_list_may_fill_the_limit():
    assert pages([1, 2, None]) == ["page 0", "page 1", "page 2"]


@pytest.mark.parametrize(
    ("following", "reason"),
    [([1, 2, 3, None], "too_many_pages"), ([1, 0], "too_many_pages"), ([1, 1], "unreadable_answer")],
)
def test_a_list_that_does_not_end_is_trouble(following, reason):
    with pytest.raises(Trouble, match=reason):
        pages(following)
