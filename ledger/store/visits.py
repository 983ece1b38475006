"""Queries on what the console's servers share: sessions that have ended, and forms that were sent."""

from datetime import timedelta

import sqlalchemy as sa

from ledger.model.operation import Json
from ledger.store.database import Transaction
from ledger.store.tables.of_ledger import forms, sign_outs

_FORMS_KEPT = timedelta(hours=12)  # no session lasts longer, and a form dies with its session


def sign_out(tx: Transaction, session: str, expires: int, expired_before: int) -> None:
    tx.lock("sign-outs")
    tx.execute(sa.delete(sign_outs).where(sign_outs.c.expires < expired_before))
    if not is_signed_out(tx, session):
        tx.execute(sa.insert(sign_outs).values(session=session, expires=expires))


def is_signed_out(tx: Transaction, session: str) -> bool:
    return bool(tx.values(sa.select(sign_outs.c.session).where(sign_outs.c.session == session)))


def claim_form_if_new(tx: Transaction, form: str) -> bool:
    delete_old_forms(tx)
    if tx.values(sa.select(forms.c.id).where(forms.c.id == form)):
        return False
    tx.execute(sa.insert(forms).values(id=form, sent_at=tx.now))
    return True


def set_result(tx: Transaction, form: str, result: Json) -> None:
    tx.execute(sa.update(forms).where(forms.c.id == form).values(result=result))


def result_of(tx: Transaction, form: str) -> Json | None:
    return next(iter(tx.values(sa.select(forms.c.result).where(forms.c.id == form))), None)


def delete_old_forms(tx: Transaction) -> None:
    tx.lock("forms")
    tx.execute(sa.delete(forms).where(forms.c.sent_at < tx.now - _FORMS_KEPT))


def blank_results(tx: Transaction) -> None:
    """A result may quote an operation. The row stays, so that its form still cannot act again."""
    tx.lock("forms")
    tx.execute(sa.update(forms).where(forms.c.result.is_not(None)).values(result={}))
