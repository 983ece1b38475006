"""A visitor to the console who keeps cookies and fills in the forms that a page holds."""

from html.parser import HTMLParser
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from tests.support.api import SECRETS


def is_console(path):
    return path == "/" or path.startswith("/console")


def acts_done(world):
    """The kind, operator and reason of each, oldest first."""
    return [tuple(row) for row in world.sql("SELECT kind, operator, reason FROM {}acts ORDER BY id")]


class Page(HTMLParser):
    def __init__(self, answer):
        super().__init__()
        self.status, self.headers, self.html = answer.status, answer.headers, answer.text
        self.tags, self.forms, self.text = [], {}, ""
        self.feed(answer.text)
        self.text = " ".join(self.text.split())

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.tags.append((tag, given))
        self.text += " "
        if tag == "form":
            self._form = self.forms[given["action"].removeprefix("/console/")] = {}
        elif tag == "input" and given.get("type") == "hidden":
            self._form[given["name"]] = given["value"]

    def handle_data(self, data):
        self.text += data

    def links(self, **having):
        return [given["href"] for tag, given in self.tags if tag == "a" and having.items() <= given.items()]


class Visitor:
    def __init__(self, api, cookies=()):
        self.api = api
        self.cookies = dict(cookies)

    def get(self, path="/console", **query):
        return self._ask("GET", path + (f"?{urlencode(query)}" if query else ""))

    def operation(self, key):
        return self.get("/console/operation", key=key)

    def post(self, path, fields, **headers):
        return self._ask("POST", path, urlencode(fields).encode(), **headers)

    def submit(self, page, form, **fields):
        return self.post(f"/console/{form}", page.forms[form] | fields)

    def act(self, page, form, **fields):
        """Submits, and returns the page that shows the result or the refusal."""
        answer = self.submit(page, form, **fields)
        return self.get(answer.headers["Location"]) if answer.status == 303 else answer

    def sign_in(self, role="operator", **fields):
        return self.submit(self.get("/console/sign-in"), "sign-in", **{"token": SECRETS[role]} | fields)

    def _ask(self, method, path, body=None, **headers):
        headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        answer = self.api.ask(method, path, body, role=None, headers=headers)
        for line in answer.headers.get_all("Set-Cookie", ()):
            self.cookies |= {name: each.value for name, each in SimpleCookie(line).items()}
        return Page(answer)


def signed_in(api, role="operator", **fields):
    visitor = Visitor(api)
    assert visitor.sign_in(role, **fields).status == 303
    return visitor
