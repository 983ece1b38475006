"""The `cards release` command."""

import json
from datetime import timedelta

import click

from ledger.admin.release import AnswerPreview
from ledger.admin.status import span
from ledger.model.acts import Who
from ledger.model.operation import Json
from ledger.model.section import parse_duration
from worker.cli.choosing import who_options
from worker.cli.common import json_option, open_ledger, print_json, print_table


@click.command()
@click.argument("keys", nargs=-1)
@click.option("--decider", help="Only this person's answers.")
@click.option(
    "--max-age", type=parse_duration, metavar="AGE", help="Only those known to be this recent: 14d."
)
@who_options
@click.option("--discard", is_flag=True, help="Withdraw the cards instead.")
@click.option("--dry-run", is_flag=True, help="Only show what each answer would do.")
@click.option("--yes", is_flag=True, help="Do not ask.")
@json_option
def release(
    keys: tuple[str, ...],
    decider: str | None,
    max_age: timedelta | None,
    who: Who,
    discard: bool,
    dry_run: bool,
    yes: bool,
    as_json: bool,
) -> None:
    """Preview imported answers, all or those under KEYS, and let the worker carry them out."""
    admin = open_ledger().admin
    shown: dict[str, Json] = {}
    for page in admin.preview_release(keys, decider=decider, max_age=max_age):
        _print_previews(page, as_json, first=not shown)
        shown |= {each.key: each.records for each in page}
    if not shown:
        click.echo("No imported answer awaits release.", err=as_json)
    if dry_run or not shown:
        return
    if not yes:
        question = "Discard these answers" if discard else "Carry out these answers, whatever their age"
        click.confirm(f"{question} ({len(shown):,})?", abort=True, err=True)
    done = admin.release(who, shown, discard=discard)
    outcome = (
        "Discarded: {:,}." if discard else "Released: {:,}. The worker, or `trueup sweep`, carries them out."
    )
    click.echo(outcome.format(done), err=as_json)
    if done < len(shown):
        click.echo(f"Changed since the preview, and left alone: {len(shown) - done:,}.", err=as_json)


def _print_previews(page: list[AnswerPreview], as_json: bool, *, first: bool) -> None:
    if as_json:
        for each in page:
            print_json(each)
        return
    rows = (
        (
            each.key,
            each.decider,
            f"{each.question} — {each.answer}",
            "?" if each.age is None else span(each.age),
            "".join(
                [
                    f"{each.effect}.",
                    *(f" Now: {json.dumps(r, ensure_ascii=False)}" for r in each.records.values()),
                ]
            ),
            "; ".join(each.warnings),
        )
        for each in page
    )
    print_table(("Key", "Decider", "Answer", "Age", "On release", "Mind"), rows, show_header=first)
