"""Amendments, delegates, queries and readers, from TypeScript."""

from tests.support.tasks import ruling_card


def test_a_decision_is_put_off_handed_on_amended_and_undone(js, lite):
    snoozed, first, second, undone, listed, chosen = js(
        """const [key, sender] = ["a/1", "dana"];
        for (const each of [key, "b"]) await ledger.cards.add({ ...card, key: each });
        const snoozed = await ledger.cards.snooze(key, { until: "3d", sender });
        await ledger.cards.delegate(key, { to: "tom", sender });
        const first = await ledger.cards.answer(key, { kind: "approve", sender: "tom", note: "For a year" });
        const second = await ledger.cards.answer(key, { kind: "reject", sender, amend: true });
        await ledger.cards.list({ decider: "DANA" });
        return [snoozed, first, second, await ledger.cards.undo(second.key, { sender }),
          await ledger.cards.list({ decider: sender, state: ["open", "withdrawn"], after: key }),
          await ledger.checkins.create({ decider: sender, conversation: "dm", cards: ["b"] })];""",
        card=ruling_card(delegates=["tom"], remind_every="1d"),
    )
    assert (bool(snoozed["snoozed_until"]), first["answered_by"], first["note"]) == (
        True,
        "tom",
        "For a year",
    )
    assert (second["amends"], undone["amends"]) == ("a/1", second["key"])
    assert ([card["key"] for card in listed], chosen["cards"]) == (["b", undone["key"]], {"1": "b"})
    assert js.log.count("letter case") == 1


def test_an_amendment_or_an_undo_is_not_repeated(js, lite):
    lite.ledger.cards.add(ruling_card())
    lite.ledger.cards.answer("renew", "approve", sender="dana")
    errors, requests = js(
        """const on = await behind(() => "lost");
        return [[await failure(on.cards.answer("renew", { kind: "reject", sender: "dana", amend: true })),
          await failure(on.cards.undo("renew", { sender: "dana" }))], on.seen];"""
    )
    assert [(each["name"], "read the card" in each["message"]) for each in errors] == [
        ("Unavailable", True)
    ] * 2
    assert len(requests) == 2


def test_a_reader_runs_once_and_one_that_fails_changes_nothing(js, lite):
    lite.ledger.cards.add(ruling_card())
    faulty, states, asked = js(
        """const checkin = await ledger.checkins.create({ decider: "dana", conversation: "dm" });
        const said = { checkin: checkin.id, text: "1 einverstanden", sender: "dana" };
        const reply = (message_id, options) => ledger.checkins.reply({ ...said, message_id }, options);
        const [faulty, states, asked] = [[], [], []];
        for (const reader of [
          () => { throw new Error("private words"); },
          () => new Promise(() => {}),
          () => [{ number: 9, kind: "approve" }],
          () => "private words",
          () => 7,
          () => ({ answers: [], rest: "x".repeat(2e6) }),
          () => JSON.parse("[".repeat(100) + "]".repeat(100)),
        ]) faulty.push((await reply(`bad${faulty.length}`, { reader, readerTimeout: 20 })).questions.length);
        const reader = async (request) => {
          asked.push(request);
          return '```json\\n{"answers": [{"number": 1, "kind": "approve"}]}\\n```';
        };
        for (const _ of [1, 2]) states.push((await reply("m1", { reader })).lines[0].card.state);
        return [faulty, states, asked];"""
    )
    assert (faulty, states) == ([1] * 7, ["recorded"] * 2)
    assert [("einverstanden" in each["prompt"], each["answer_schema"]["type"]) for each in asked] == [
        (True, "object")
    ]
    assert "private words" not in js.log


def test_claims_reads_a_draft_in_another_language_and_may_fail(js):
    said = js("""
        const turn = await ledger.turn({ conversation: "c9", message_id: "m1", actor: "bot", text: "" });
        const [draft, sentence] = ["Hallo. Ich habe es erstattet.", "Ich habe es erstattet."];
        const found = () => [{ sentence, kind: "done", verb: "refunded" }];
        const replies = [
          await turn.reply(draft, { claims: found }),
          await turn.reply(draft, { claims: () => new Promise(() => {}), claimsTimeout: 1 }),
        ];
        return replies.map(({ wording, unchecked }) => [wording, unchecked]);
    """)
    assert said == [["Hallo.", False], ["Hallo. Ich habe es erstattet.", True]]
