"""One operation's page. Its forms post to `levers`."""

from fastapi import Request, Response

from ledger.admin.readable import Reader
from ledger.aio import in_thread
from worker.web.common import Plain
from worker.web.console.guard import make_router, signed_in
from worker.web.console.rendering import ROOT, show

router = make_router(signed_in)


@router.get(f"{ROOT}/operation")
async def operation_page(request: Request, ledger: Plain, key: str) -> Response:
    view = await in_thread(ledger.admin.operation, key)
    return await show(request, "operation.html", view, prose=Reader(knows_units=False).prose)
