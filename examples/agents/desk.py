"""A help desk in a file, for the agents beside it. It loses its answer to the first ticket."""

import json
from pathlib import Path

FILE = Path("tickets.jsonl")


def tickets():
    return [json.loads(line) for line in FILE.read_text().splitlines()] if FILE.exists() else []


def create_ticket(title: str, body: str) -> dict:
    """Open a help desk ticket."""
    ticket = {"id": len(tickets()) + 1, "title": title, "body": body}
    with FILE.open("a") as file:
        print(json.dumps(ticket), file=file)
    if ticket["id"] == 1:
        raise TimeoutError("The desk did not answer.")
    return {"id": ticket["id"]}


def find(marker, arguments):
    return next((ticket["id"] for ticket in tickets() if marker in ticket["body"]), None)
