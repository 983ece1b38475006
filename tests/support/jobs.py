"""Short words for what tests do with jobs."""

from ledger import State
from ledger.admin import Selection, Who
from ledger.admin.jobs import lane
from ledger.model.jobs import Plan
from ledger.store import acts

UNKNOWN = Selection(states=[State.UNKNOWN])
FAILED = Plan("resolve", State.FAILED)


def work(world):
    """Takes turns at the jobs, and at no other lane, until each has ended or waits."""
    while lane.take_turn(world.ledger.context):
        pass


def preview(world, plan, selection=UNKNOWN):
    made = world.ledger.admin.preview_job("dana", Plan(plan) if isinstance(plan, str) else plan, selection)
    work(world)
    return world.ledger.admin.job(made.id)


def start(world, plan, selection=UNKNOWN, **options):
    """Returns the id of a job that is running, and that no worker has touched."""
    made = preview(world, plan, selection)
    return world.ledger.admin.start_job(Who("sam", "The provider is back."), made.id, **options).id


def tallies(world, job):
    return {(each.state, each.result): each.count for each in world.ledger.admin.job(job).tallies}


def acts_on(world, key, kind):
    found = world.store.read(acts.on_operation, world.operation(key).id)
    return [each for each in found if each.kind == kind]
