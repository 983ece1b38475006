"""An MCP server that answers from script.json in its folder, and notes each request in `requests` there.

The script has the `tools` to list, one on each page, and for each tool a list of `answers`, of which the last
is repeated. MARKER in an answer becomes the last marker that a write carried. "hang" and "die" do just that.
"""

import json
import os
import re
import sys
from pathlib import Path


def answer(method, params):
    script = json.loads(Path("script.json").read_text())
    if method == "initialize":
        about = {"capabilities": {"tools": {}}, "serverInfo": {"name": "scripted", "version": "1"}}
        return script.get("initialize") or {"result": {"protocolVersion": params["protocolVersion"], **about}}
    if method == "tools/list":
        page, tools = int(params.get("cursor", 0)), script["tools"]
        more = {"nextCursor": str(page + 1)} if page + 1 < len(tools) else {}
        return {"result": {"tools": tools[page : page + 1], **more}}
    if method != "tools/call":
        return {"error": {"code": -32601, "message": "No such method"}}
    log = Path("requests").read_text()
    answers = script["answers"][params["name"]]
    chosen = answers[min(log.count(f'"name": "{params["name"]}"'), len(answers)) - 1]
    markers = re.findall(r"tu[0-9a-f]{22}", log) or [""]
    return json.loads(json.dumps(chosen).replace("MARKER", markers[-1]))


for line in sys.stdin:
    request = json.loads(line)
    with Path("requests").open("a") as requests:
        seen = {"pid": os.getpid(), "argv": sys.argv[1:], "token": os.environ.get("TOKEN")}
        requests.write(json.dumps(request | seen) + "\n")
    if "id" in request and "method" in request:
        if (given := answer(request["method"], request.get("params", {}))) == "die":
            sys.exit(1)
        if given != "hang":
            sys.stdout.write(json.dumps({"jsonrpc": "2.0", "id": request["id"], **given}) + "\n")
            sys.stdout.flush()
