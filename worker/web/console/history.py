"""What operators have done."""

from fastapi import Request, Response

from ledger import NotFound
from ledger.aio import in_thread
from worker.oncall.history import HistoryEntry
from worker.web.common import Plain
from worker.web.console.guard import make_router, signed_in
from worker.web.console.rendering import ROOT, show
from worker.web.filters import RowId

router = make_router(signed_in)

PAGE = 50


@router.get(f"{ROOT}/history")
async def history_page(
    request: Request,
    ledger: Plain,
    before: RowId | None = None,
    of: RowId | None = None,
    after: RowId | None = None,
) -> Response:
    """With `of`, one entry and what it touched."""
    admin, touched = ledger.admin, []
    if of:
        page = await in_thread(admin.history, min(of + 1, 2**63 - 1), 1)
        if [each.id for each in page.rows] != [of]:
            raise NotFound("The history has no such entry.")
        touched = await in_thread(admin.acted_on, of, after or 0, PAGE + 1)
    else:
        page = await in_thread(admin.history, before, PAGE)
    return await show(
        request,
        "history.html",
        now=await in_thread(admin.now),
        entries=[HistoryEntry.of(each) for each in page.rows],
        before=before,
        older=page.older,
        of=of,
        touched=touched[:PAGE],
        more=touched[PAGE - 1][0] if touched[PAGE:] else None,
    )
