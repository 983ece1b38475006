"""A recipe's approver, through the AI SDK's own approvals. Each script is a new process."""

import pytest

PAUSE = "return [await ask([call()]), desk.tickets];"
RESUME = """const run = await ask(["I've created the ticket."], { messages: answering(paused, approved) });
    return [run, desk.tickets.length];"""


def card_of(world):
    [card] = {each.subject for each in world.ledger.events() if ".card." in each.type}
    return world.ledger.cards.get(card)


def test_a_yes_runs_the_call_once(both, lite):
    both.recipe(approver="dana")
    paused, tickets = both(PAUSE)
    assert ([each["reason"] for each in paused["requests"]], tickets) == (
        ["Trueup asks for the approval of dana."],
        [],
    )
    runs = [both(RESUME, paused=paused, approved=True) for _ in range(2)]
    assert ([count for _, count in runs], card_of(lite).state) == ([1, 0], "executed")
    assert runs[0][0]["told"] == [{"type": "json", "value": {"id": 1}}]
    assert runs[0][0]["text"].startswith("I've created the ticket.\n\n✓")


def test_a_no_ends_the_operation(both, lite):
    both.recipe(approver="dana")
    run, tickets = both(RESUME, paused=both(PAUSE)[0], approved=False)
    assert (tickets, lite.states(), card_of(lite).state) == (0, ["failed"], "recorded")
    assert (run["told"][0]["type"], "created" in run["text"]) == ("execution-denied", False)


@pytest.mark.parametrize(("answer", "state"), [("reject", "failed"), ("approve", "succeeded")])
def test_an_answer_on_the_card_holds(sdk, lite, answer, state):
    sdk.recipe(approver="dana")
    paused, _ = sdk(PAUSE)
    lite.ledger.cards.answer(card_of(lite).key, answer, sender="dana")
    tickets = sdk(
        """await ask([call(), "Fine."], { messages: answering(paused, approved) });
        return desk.tickets;""",
        paused=paused,
        approved=answer == "reject",
    )
    assert (lite.states(), len(tickets)) == ([state], state == "succeeded")


def test_two_calls_of_one_tool_around_a_pause_both_run(both):
    script = """const create_ticket = ({ title }) => title === "B" ? "user-approval" : undefined;
        const toolApproval = { create_ticket };
        const paused = await ask([call({ title: "A" }), call({ title: "B" })], { toolApproval });
        await ask([call({ title: "C" }), "Fine."], { toolApproval, messages: answering(paused, true) });
        return desk.tickets.map(({ title }) => title);"""
    assert both(script) == ["A", "B", "C"]


@pytest.mark.parametrize(
    "own",
    [
        '{ toolApproval: { create_ticket: "user-approval" } }',
        '{ toolApproval: () => ({ type: "user-approval", reason: "Sure?" }) }',
        "{ tools: { create_ticket: { ...create_ticket, needsApproval: async () => true } } }",
    ],
)
def test_the_bots_own_approval_never_counts_as_the_approvers(sdk, lite, own):
    sdk.recipe(approver="dana")
    sdk(PAUSE)  # the card is open, so a yes in the approver's name would count
    requests, tickets = sdk(
        f"""const own = {own}, paused = await ask([call()], own);
        await ask(["Fine."], {{ ...own, messages: answering(paused, true) }});
        return [paused.requests.length, desk.tickets];"""
    )
    assert (requests, tickets, card_of(lite).state) == (1, [], "open")


def test_an_automatic_yes_still_asks_the_approver_and_an_automatic_no_asks_nobody(sdk, lite):
    sdk.recipe(approver="dana")
    script = """const run = await ask([call(), "Fine."], { toolApproval: () => status });
        return [run.requests, desk.tickets];"""
    assert (sdk(script, status="denied")[1], lite.states()) == ([], [])
    [request], tickets = sdk(script, status="approved")
    assert ("dana" in request["reason"], tickets) == (True, [])


def test_an_approval_survives_the_way_through_a_browsers_messages(sdk, lite):
    sdk.recipe(approver="dana")
    tickets = sdk(
        """const settings = { model: scripted(call()), tools: { create_ticket }, messages: asking };
        const stream = streamText(guard(ledger, ids, settings)).toUIMessageStream();
        const message = (await Array.fromAsync(readUIMessageStream({ stream }))).at(-1);
        const part = message.parts.find(({ approval }) => approval);
        Object.assign(part, { state: "approval-responded", approval: { ...part.approval, approved: true } });
        await ask(["Fine."], { messages: [...asking, ...(await convertToModelMessages([message]))] });
        return desk.tickets.length;"""
    )
    assert (tickets, card_of(lite).state) == (1, "executed")
