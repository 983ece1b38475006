SELECT pg_catalog.set_config('search_path', '', false);
CREATE SCHEMA trueup;


CREATE TABLE trueup.acts (
    id bigint NOT NULL,
    operation_id bigint,
    at timestamp with time zone NOT NULL,
    kind text NOT NULL,
    operator text NOT NULL,
    reason text NOT NULL,
    detail jsonb NOT NULL
);


CREATE SEQUENCE trueup.acts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE trueup.acts_id_seq OWNED BY trueup.acts.id;


CREATE TABLE trueup.alerts (
    name text NOT NULL,
    raised_at timestamp with time zone NOT NULL,
    count integer NOT NULL
);


CREATE TABLE trueup.aliases (
    key text NOT NULL,
    operation_id bigint NOT NULL,
    conversation text NOT NULL,
    actor text NOT NULL,
    created_at timestamp with time zone NOT NULL
);


CREATE TABLE trueup.backlog (
    at timestamp with time zone NOT NULL,
    unresolved integer NOT NULL,
    stuck integer NOT NULL
);


CREATE TABLE trueup.cards (
    id bigint NOT NULL,
    key text NOT NULL,
    decider text NOT NULL,
    question text NOT NULL,
    options jsonb NOT NULL,
    approves boolean NOT NULL,
    why text,
    created_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone,
    conversation text,
    also_tell jsonb NOT NULL,
    written jsonb NOT NULL,
    shown jsonb NOT NULL,
    state text NOT NULL,
    revision integer NOT NULL,
    answer jsonb,
    answered_at timestamp with time zone,
    awaits_release boolean NOT NULL,
    reviewed_by text,
    reviewed_at timestamp with time zone,
    review_reason text,
    words text,
    note text,
    operation_id bigint,
    replaced_by text,
    reason text,
    stuck text,
    sentence text NOT NULL,
    next_check_at timestamp with time zone,
    CONSTRAINT answered_is_scheduled CHECK (((state <> 'answered'::text) OR ((answer IS NOT NULL) AND ((next_check_at IS NOT NULL) OR awaits_release)))),
    CONSTRAINT card_has_a_known_state CHECK ((state = ANY (ARRAY['open'::text, 'answered'::text, 'executing'::text, 'executed'::text, 'recorded'::text, 'refused'::text, 'failed'::text, 'expired'::text, 'withdrawn'::text]))),
    CONSTRAINT executing_has_an_operation CHECK (((state <> ALL (ARRAY['executing'::text, 'executed'::text])) OR (operation_id IS NOT NULL))),
    CONSTRAINT unreleased_is_not_scheduled CHECK (((NOT awaits_release) OR ((state = 'answered'::text) AND (next_check_at IS NULL))))
);


CREATE SEQUENCE trueup.cards_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE trueup.cards_id_seq OWNED BY trueup.cards.id;


CREATE TABLE trueup.checkins (
    id bigint NOT NULL,
    decider text NOT NULL,
    conversation text NOT NULL,
    timezone text NOT NULL,
    date_order text,
    entries jsonb NOT NULL,
    text text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    root_id bigint,
    asked_back_id bigint
);


CREATE SEQUENCE trueup.checkins_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE trueup.checkins_id_seq OWNED BY trueup.checkins.id;


CREATE TABLE trueup.deliveries (
    receiver text NOT NULL,
    "position" bigint NOT NULL,
    topic text NOT NULL,
    state text NOT NULL,
    attempts integer NOT NULL,
    at timestamp with time zone NOT NULL,
    error text,
    CONSTRAINT delivery_has_a_known_state CHECK ((state = ANY (ARRAY['due'::text, 'delivered'::text, 'skipped'::text, 'dead'::text])))
);


CREATE TABLE trueup.events (
    id bigint NOT NULL,
    uid text NOT NULL,
    "position" bigint,
    topic text NOT NULL,
    revision integer,
    type text NOT NULL,
    subject text NOT NULL,
    "time" timestamp with time zone NOT NULL,
    data json NOT NULL
);


CREATE SEQUENCE trueup.events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE trueup.events_id_seq OWNED BY trueup.events.id;


CREATE TABLE trueup.evidence (
    id bigint NOT NULL,
    operation_id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    step text NOT NULL,
    by text NOT NULL,
    finding text NOT NULL,
    detail json NOT NULL,
    exchanges json NOT NULL,
    cleaned boolean NOT NULL,
    late boolean NOT NULL
);


CREATE SEQUENCE trueup.evidence_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE trueup.evidence_id_seq OWNED BY trueup.evidence.id;


CREATE TABLE trueup.ledger (
    id integer NOT NULL,
    source text NOT NULL,
    clock_offset double precision NOT NULL,
    swept_at timestamp with time zone,
    pruned_to bigint,
    pauses jsonb,
    CONSTRAINT ledger_has_one_row CHECK ((id = 1))
);


CREATE TABLE trueup.operations (
    id bigint NOT NULL,
    key text NOT NULL,
    action text NOT NULL,
    provider text NOT NULL,
    subject text NOT NULL,
    conversation text NOT NULL,
    actor text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    distinct_intent boolean NOT NULL,
    parent_id bigint,
    own_call boolean NOT NULL,
    imported boolean NOT NULL,
    asked text,
    proposed jsonb NOT NULL,
    requested jsonb NOT NULL,
    summary text NOT NULL,
    amount bigint,
    currency text,
    confirmation text,
    approver text,
    approvals jsonb NOT NULL,
    expected jsonb,
    not_after timestamp with time zone,
    authorised_by text,
    authorised_at timestamp with time zone,
    submitted jsonb,
    state text NOT NULL,
    outcome text NOT NULL,
    since timestamp with time zone NOT NULL,
    revision integer NOT NULL,
    reason text,
    explanation text,
    reference text,
    url text,
    confirmed jsonb,
    before jsonb,
    after jsonb,
    follow_up jsonb,
    corrects text,
    stuck text,
    dismissed text,
    snoozed_until timestamp with time zone,
    attested_by text,
    text text NOT NULL,
    also_tell jsonb NOT NULL,
    told text NOT NULL,
    attempts integer NOT NULL,
    first_sent_at timestamp with time zone,
    last_sent_at timestamp with time zone,
    may_wake_until timestamp with time zone,
    lane text NOT NULL,
    next_check_at timestamp with time zone,
    errors_since timestamp with time zone,
    lease_until timestamp with time zone,
    lease_token integer NOT NULL,
    holds_subject boolean NOT NULL,
    nudged boolean NOT NULL,
    watched boolean NOT NULL,
    unseen boolean NOT NULL,
    version integer NOT NULL,
    CONSTRAINT outcome_fits_state CHECK ((((state = 'requested'::text) AND (outcome = ANY (ARRAY['queued'::text, 'awaiting_approval'::text]))) OR ((state = 'submitting'::text) AND (outcome = 'unconfirmed'::text)) OR ((state = 'unknown'::text) AND (outcome = 'unconfirmed'::text)) OR ((state = 'pending'::text) AND (outcome = ANY (ARRAY['in_progress'::text, 'awaiting_approval'::text]))) OR ((state = 'succeeded'::text) AND (outcome = ANY (ARRAY['done'::text, 'partial'::text, 'unchanged'::text]))) OR ((state = 'failed'::text) AND (outcome = ANY (ARRAY['refused'::text, 'failed'::text, 'reversed'::text]))))),
    CONSTRAINT requested_was_never_sent CHECK (((state <> 'requested'::text) OR (attempts = 0))),
    CONSTRAINT stuck_has_a_known_reason CHECK ((stuck = ANY (ARRAY['not_found'::text, 'lookup_errors'::text, 'overdue'::text, 'no_executor'::text, 'mismatch'::text, 'duplicate'::text, 'unrecognised_status'::text, 'contradicted'::text]))),
    CONSTRAINT submitting_is_leased CHECK (((state <> 'submitting'::text) OR (lease_until IS NOT NULL))),
    CONSTRAINT unresolved_is_scheduled CHECK (((NOT (state = ANY (ARRAY['requested'::text, 'submitting'::text, 'unknown'::text, 'pending'::text]))) OR (next_check_at IS NOT NULL) OR ((state = 'requested'::text) AND (outcome = 'awaiting_approval'::text))))
);


CREATE SEQUENCE trueup.operations_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE trueup.operations_id_seq OWNED BY trueup.operations.id;


CREATE TABLE trueup.providers (
    name text NOT NULL,
    free_at timestamp with time zone,
    throttled_until timestamp with time zone,
    down_until timestamp with time zone,
    suspects_until timestamp with time zone,
    failing jsonb NOT NULL,
    probes integer NOT NULL,
    denied boolean NOT NULL,
    down_since timestamp with time zone,
    error text,
    scan_until timestamp with time zone,
    scanned_to timestamp with time zone
);


CREATE TABLE trueup.receivers (
    name text NOT NULL,
    "position" bigint NOT NULL,
    lease_until timestamp with time zone,
    lease_token integer NOT NULL
);


CREATE TABLE trueup.replies (
    conversation text NOT NULL,
    message_id text NOT NULL,
    sender text NOT NULL,
    text text NOT NULL,
    received_at timestamp with time zone NOT NULL,
    response jsonb NOT NULL
);


CREATE TABLE trueup.steps (
    id bigint NOT NULL,
    turn_id bigint NOT NULL,
    kind text NOT NULL,
    name text NOT NULL,
    operation_id bigint,
    outcome text,
    reason text,
    summary text,
    reference text,
    url text,
    arguments jsonb,
    returned jsonb,
    shown text,
    CONSTRAINT outcome_has_one_source CHECK (((operation_id IS NULL) <> (outcome IS NULL)))
);


CREATE SEQUENCE trueup.steps_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE trueup.steps_id_seq OWNED BY trueup.steps.id;


CREATE TABLE trueup.trueup_version (
    version_num character varying(32) NOT NULL
);


CREATE TABLE trueup.turns (
    id bigint NOT NULL,
    conversation text NOT NULL,
    message_id text NOT NULL,
    actor text NOT NULL,
    workspace text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    text text NOT NULL,
    fit jsonb,
    draft text,
    wording text NOT NULL,
    findings jsonb NOT NULL,
    said text
);


CREATE SEQUENCE trueup.turns_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE trueup.turns_id_seq OWNED BY trueup.turns.id;


CREATE TABLE trueup.webhooks (
    provider text NOT NULL,
    id text NOT NULL,
    at timestamp with time zone NOT NULL,
    kind text NOT NULL,
    action text,
    key text,
    reference text,
    record jsonb NOT NULL
);


CREATE TABLE trueup.workers (
    actions text NOT NULL,
    names jsonb NOT NULL,
    seen_at timestamp with time zone NOT NULL
);


ALTER TABLE ONLY trueup.acts ALTER COLUMN id SET DEFAULT nextval('trueup.acts_id_seq'::regclass);


ALTER TABLE ONLY trueup.cards ALTER COLUMN id SET DEFAULT nextval('trueup.cards_id_seq'::regclass);


ALTER TABLE ONLY trueup.checkins ALTER COLUMN id SET DEFAULT nextval('trueup.checkins_id_seq'::regclass);


ALTER TABLE ONLY trueup.events ALTER COLUMN id SET DEFAULT nextval('trueup.events_id_seq'::regclass);


ALTER TABLE ONLY trueup.evidence ALTER COLUMN id SET DEFAULT nextval('trueup.evidence_id_seq'::regclass);


ALTER TABLE ONLY trueup.operations ALTER COLUMN id SET DEFAULT nextval('trueup.operations_id_seq'::regclass);


ALTER TABLE ONLY trueup.steps ALTER COLUMN id SET DEFAULT nextval('trueup.steps_id_seq'::regclass);


ALTER TABLE ONLY trueup.turns ALTER COLUMN id SET DEFAULT nextval('trueup.turns_id_seq'::regclass);


INSERT INTO trueup.acts VALUES (1, NULL, '2026-12-26 06:57:26.27848+13:45', 'pause', 'ana', 'Agreed with finance', '{"what": "writes of shop"}');


INSERT INTO trueup.aliases VALUES ('stripe-alias', 10, 'c2', 'dana', '2026-12-26 06:57:25.869535+13:45');
INSERT INTO trueup.aliases VALUES ('shop-alias', 18, 'c2', 'dana', '2026-12-26 06:57:25.879508+13:45');


INSERT INTO trueup.backlog VALUES ('2026-12-26 06:57:00+13:45', 0, 0);


INSERT INTO trueup.cards VALUES (4, 'open', 'dana', 'Approve a $12.00 refund?', '[{"kind": "approve", "action": "stripe.refund", "params": {"amount": 1200, "payment": "pi_open", "currency": "usd"}}]', false, NULL, '2026-12-26 06:57:25.489315+13:45', NULL, NULL, '[]', '{}', '{}', 'open', 1, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '', NULL);
INSERT INTO trueup.cards VALUES (2, 'unclear', 'dana', 'Vendor contract', '[{"kind": "complete", "action": "tasks.complete", "params": {"id": 11}}, {"kind": "reschedule", "action": "tasks.reschedule", "params": {"id": 11}}, {"kind": "reassign", "action": "tasks.reassign", "params": {"id": 11}, "people": {"sam": "Sam Okafor", "priya": "Priya Nair"}}]', false, NULL, '2026-12-26 06:57:25.480527+13:45', NULL, NULL, '[]', '{"tasks/11": {"due": "2026-10-15", "owner": "dana", "status": "open", "approver": "dana"}}', '{"tasks/11": {"due": "2026-10-15", "owner": "dana", "status": "open", "approver": "dana"}}', 'open', 1, NULL, NULL, false, NULL, NULL, NULL, NULL, 'reassign', NULL, NULL, NULL, NULL, '', NULL);
INSERT INTO trueup.cards VALUES (3, 'recorded', 'dana', 'Renew the analytics subscription?', '[{"kind": "approve"}, {"kind": "reject"}]', false, NULL, '2026-12-26 06:57:25.484867+13:45', NULL, 'c2', '[]', '{}', '{}', 'recorded', 3, '{"kind": "reject", "value": null}', '2026-12-26 06:57:25.54026+13:45', false, NULL, NULL, NULL, '1 done
2 reassign
3 no', NULL, NULL, NULL, NULL, NULL, 'The answer (no) was recorded. Nothing else was changed.', NULL);
INSERT INTO trueup.cards VALUES (1, 'changed', 'dana', 'Q4 plan', '[{"kind": "complete", "action": "tasks.complete", "params": {"id": 10}}, {"kind": "reschedule", "action": "tasks.reschedule", "params": {"id": 10}}, {"kind": "reassign", "action": "tasks.reassign", "params": {"id": 10}, "people": {"sam": "Sam Okafor", "priya": "Priya Nair"}}]', false, NULL, '2026-12-26 06:57:25.453909+13:45', NULL, 'c2', '[]', '{"tasks/10": {"due": "2026-10-15", "owner": "dana", "status": "open", "approver": "dana"}}', '{"tasks/10": {"due": "2026-10-15", "owner": "dana", "status": "review", "approver": "dana"}}', 'refused', 4, '{"kind": "complete", "value": null}', '2026-12-26 06:57:25.54026+13:45', false, NULL, NULL, NULL, '1 done
2 reassign
3 no', NULL, 9, 'changed#2', 'record_changed', NULL, 'The request to close task 10 was not made: it has changed since it was shown, and its status is now review. Nothing was changed.', NULL);
INSERT INTO trueup.cards VALUES (5, 'changed#2', 'dana', 'Q4 plan', '[{"kind": "complete", "action": "tasks.complete", "params": {"id": 10}}, {"kind": "reschedule", "action": "tasks.reschedule", "params": {"id": 10}}, {"kind": "reassign", "action": "tasks.reassign", "params": {"id": 10}, "people": {"sam": "Sam Okafor", "priya": "Priya Nair"}}]', false, 'asked again, because it has changed since it was shown, and its status is now review', '2026-12-26 06:57:25.593763+13:45', NULL, 'c2', '[]', '{"tasks/10": {"due": "2026-10-15", "owner": "dana", "status": "open", "approver": "dana"}}', '{"tasks/10": {"due": "2026-10-15", "owner": "dana", "status": "review", "approver": "dana"}}', 'open', 1, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '', NULL);
INSERT INTO trueup.cards VALUES (6, 'approval:stripe-large', 'lee', 'Approve the refund of $80.00 on pi_stripe-large, requested by dana?', '[{"kind": "approve", "action": "stripe.refund", "params": {"amount": 8000, "payment": "pi_stripe-large", "currency": "usd"}}, {"kind": "reject"}]', true, 'it is above the limit of $50.00', '2026-12-26 06:57:25.930403+13:45', '2027-01-02 06:57:25.930403+13:45', NULL, '[]', '{}', '{}', 'open', 1, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, 22, NULL, NULL, NULL, '', '2027-01-02 06:57:25.930403+13:45');
INSERT INTO trueup.cards VALUES (7, 'approval:tasks-moved', 'lee', 'Approve the change of task 12''s due date to Fri 16 Oct 2026, requested by dana?', '[{"kind": "approve", "action": "tasks.reschedule", "params": {"id": 12, "due": "2026-10-16"}}, {"kind": "reject"}]', true, 'its due date is Thu 15 Oct 2026', '2026-12-26 06:57:25.967472+13:45', '2027-01-02 06:57:25.967472+13:45', NULL, '[]', '{"tasks/12": {"due": "2026-10-15", "owner": "dana", "status": "open", "approver": "lee"}}', '{"tasks/12": {"due": "2026-10-15", "owner": "dana", "status": "open", "approver": "lee"}}', 'open', 1, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, 23, NULL, NULL, NULL, '', '2027-01-02 06:57:25.967472+13:45');
INSERT INTO trueup.cards VALUES (8, 'imported-card', 'sam', 'Approve a $12.00 refund?', '[{"kind": "approve", "action": "stripe.refund", "params": {"amount": 1200, "payment": "pi_imported-card", "currency": "usd"}}]', false, NULL, '2026-12-26 06:57:26.210821+13:45', NULL, NULL, '[]', '{}', '{}', 'answered', 1, '{"kind": "approve", "value": null}', '2026-01-05 13:45:00+13:45', true, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The answer (yes) was imported. It will not be acted on until an operator releases it.', NULL);
INSERT INTO trueup.cards VALUES (9, 'answered', 'dana', 'Approve a $12.00 refund?', '[{"kind": "approve", "action": "stripe.refund", "params": {"amount": 1200, "payment": "pi_answered", "currency": "usd"}}]', false, NULL, '2026-12-26 06:57:26.224978+13:45', NULL, 'c2', '[]', '{}', '{}', 'answered', 2, '{"kind": "approve", "value": null}', '2026-12-26 06:57:26.229004+13:45', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The answer (yes) is stored. Nothing has been changed yet.', '2026-12-26 06:57:26.229004+13:45');


INSERT INTO trueup.checkins VALUES (2, 'dana', 'c2', 'Europe/London', NULL, '[{"shown": {"tasks/11": {"due": "2026-10-15", "owner": "dana", "status": "open", "approver": "dana"}}, "number": 2, "card_id": 2, "proposal": null}]', '2. Vendor contract
   I could not be sure what you meant. Say "done" if it is finished, "move to" and a date or "give to" and a name.
   Say "done" to mark it done, "move to" and a date to change its date, or "give to" and a name (Priya Nair, Sam Okafor) to reassign it.', '2026-12-26 06:57:25.54026+13:45', 1, NULL);
INSERT INTO trueup.checkins VALUES (3, 'dana', 'c2', 'Europe/London', NULL, '[{"shown": {"tasks/11": {"due": "2026-10-15", "owner": "dana", "status": "open", "approver": "dana"}}, "number": 2, "card_id": 2, "proposal": null}, {"shown": {"tasks/10": {"due": "2026-10-15", "owner": "dana", "status": "review", "approver": "dana"}}, "number": 1, "card_id": 5, "proposal": null}]', '2. Vendor contract
   I could not be sure what you meant. Say "done" if it is finished, "move to" and a date or "give to" and a name.
   Say "done" to mark it done, "move to" and a date to change its date, or "give to" and a name (Priya Nair, Sam Okafor) to reassign it.
1. Q4 plan (Asked again, because it has changed since it was shown, and its status is now review.)
   Say "done" to mark it done, "move to" and a date to change its date, or "give to" and a name (Priya Nair, Sam Okafor) to reassign it.', '2026-12-26 06:57:25.604275+13:45', 1, NULL);
INSERT INTO trueup.checkins VALUES (1, 'dana', 'c2', 'Europe/London', NULL, '[{"shown": {"tasks/10": {"due": "2026-10-15", "owner": "dana", "status": "open", "approver": "dana"}}, "number": 1, "card_id": 1, "proposal": null}, {"shown": {"tasks/11": {"due": "2026-10-15", "owner": "dana", "status": "open", "approver": "dana"}}, "number": 2, "card_id": 2, "proposal": null}, {"shown": {}, "number": 3, "card_id": 3, "proposal": null}, {"shown": {}, "number": 4, "card_id": 4, "proposal": null}]', 'Check-in K1: 4 decisions are waiting for you.

1. Q4 plan
   Say "done" to mark it done, "move to" and a date to change its date, or "give to" and a name (Priya Nair, Sam Okafor) to reassign it.
2. Vendor contract
   Say "done" to mark it done, "move to" and a date to change its date, or "give to" and a name (Priya Nair, Sam Okafor) to reassign it.
3. Renew the analytics subscription?
   Say "yes" to record your approval, or "no" to close this with no change.
4. Approve a $12.00 refund?
   Say "yes" to go ahead with the refund of $12.00, or "no" to close this with no change.

Reply with each number and your answer. What you leave out stays open.', '2026-12-26 06:57:25.507419+13:45', NULL, 3);


INSERT INTO trueup.deliveries VALUES ('bot', 1, 'operation/1', 'delivered', 1, '2026-12-26 06:57:25.718333+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('bot', 2, 'operation/1', 'delivered', 1, '2026-12-26 06:57:25.718333+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('bot', 3, 'operation/1', 'delivered', 1, '2026-12-26 06:57:25.718333+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('bot', 4, 'operation/2', 'dead', 1, '2026-12-26 06:57:25.718333+13:45', 'http_410');
INSERT INTO trueup.deliveries VALUES ('bot', 10, 'operation/4', 'delivered', 1, '2026-12-26 06:57:25.718333+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('bot', 11, 'operation/4', 'delivered', 1, '2026-12-26 06:57:25.718333+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('bot', 12, 'operation/4', 'delivered', 1, '2026-12-26 06:57:25.718333+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('bot', 13, 'operation/5', 'delivered', 1, '2026-12-26 06:57:25.718333+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('bot', 14, 'operation/5', 'delivered', 1, '2026-12-26 06:57:25.718333+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('bot', 15, 'operation/5', 'delivered', 1, '2026-12-26 06:57:25.718333+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('bot', 16, 'operation/6', 'delivered', 1, '2026-12-26 06:57:25.718333+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('bot', 17, 'operation/6', 'delivered', 1, '2026-12-26 06:57:25.718333+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('bot', 18, 'operation/6', 'delivered', 1, '2026-12-26 06:57:25.718333+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('bot', 19, 'operation/7', 'delivered', 1, '2026-12-26 06:57:25.718333+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('bot', 20, 'operation/7', 'delivered', 1, '2026-12-26 06:57:25.718333+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('bot', 21, 'operation/7', 'delivered', 1, '2026-12-26 06:57:25.718333+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('bot', 22, 'turn/1', 'delivered', 1, '2026-12-26 06:57:25.718333+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('bot', 23, 'operation/8', 'delivered', 1, '2026-12-26 06:57:25.718333+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('bot', 24, 'operation/8', 'delivered', 1, '2026-12-26 06:57:25.718333+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('bot', 25, 'operation/8', 'delivered', 1, '2026-12-26 06:57:25.718333+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('bot', 26, 'card/1', 'delivered', 1, '2026-12-26 06:57:25.718333+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('bot', 27, 'card/2', 'delivered', 1, '2026-12-26 06:57:25.718333+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('bot', 28, 'card/3', 'delivered', 1, '2026-12-26 06:57:25.718333+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('bot', 29, 'card/4', 'delivered', 1, '2026-12-26 06:57:25.718333+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('bot', 30, 'card/1', 'delivered', 1, '2026-12-26 06:57:25.718333+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('bot', 31, 'card/3', 'delivered', 1, '2026-12-26 06:57:25.718333+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('bot', 32, 'operation/9', 'delivered', 1, '2026-12-26 06:57:25.718333+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('bot', 33, 'card/1', 'delivered', 1, '2026-12-26 06:57:25.718333+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('bot', 34, 'card/3', 'delivered', 1, '2026-12-26 06:57:25.718333+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('bot', 35, 'operation/9', 'delivered', 1, '2026-12-26 06:57:25.718333+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('bot', 36, 'card/1', 'delivered', 1, '2026-12-26 06:57:25.718333+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('bot', 37, 'card/5', 'delivered', 1, '2026-12-26 06:57:25.718333+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('bot', 8, 'operation/3', 'due', 0, '2026-12-26 06:57:26.850993+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('bot', 9, 'operation/3', 'due', 0, '2026-12-26 06:57:26.850993+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('bot', 7, 'operation/3', 'due', 1, '2026-12-26 06:57:26.850993+13:45', 'http_500');
INSERT INTO trueup.deliveries VALUES ('bot', 5, 'operation/2', 'dead', 1, '2026-12-26 06:57:25.736257+13:45', 'http_410');
INSERT INTO trueup.deliveries VALUES ('bot', 6, 'operation/2', 'dead', 1, '2026-12-26 06:57:25.748853+13:45', 'http_410');


INSERT INTO trueup.events VALUES (22, 'b8938bc7-fb48-406a-ad5b-66da34021cad', 22, 'turn/1', NULL, 'trueup.notice.missing_tool', 'calendar', '2026-12-26 06:57:25.334586+13:45', '{"conversation":"c3","also_tell":[],"revision":0,"from":null,"to":null,"by":"bot","receipt":{"tool":"calendar","promised_by":["instructions"],"workspace":"default","message_id":"m1","text":"The calendar tool was not available, so nothing could be done with it."},"notify":false,"inline":false,"corrects":null}');
INSERT INTO trueup.events VALUES (34, 'af240866-e073-4473-8d04-35f5c0db1ad4', 34, 'card/3', 3, 'trueup.card.recorded', 'recorded', '2026-12-26 06:57:25.56454+13:45', '{"conversation":"c2","also_tell":[],"revision":3,"from":"answered","to":"recorded","by":"dana","receipt":{"key":"recorded","decider":"dana","question":"Renew the analytics subscription?","options":[{"kind":"approve","action":null,"params":{},"label":null,"people":{}},{"kind":"reject","action":null,"params":{},"label":null,"people":{}}],"state":"recorded","text":"Renew the analytics subscription? — The answer (no) was recorded. Nothing else was changed.","answer":{"kind":"reject","value":null},"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":null,"replaced_by":null,"reason":null,"stuck":null,"revision":3},"notify":true,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (38, '06119d20-e260-4ad3-bc9d-cc381e754c78', 38, 'operation/10', 1, 'trueup.operation.requested', 'stripe-unknown', '2026-12-26 06:57:25.769974+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"dana","receipt":{"key":"stripe-unknown","action":"stripe.refund","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The refund of $12.00 is queued. Nothing has been sent yet.","requested":{"payment":"pi_stripe-unknown","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (1, '5a75150b-1292-43ef-92ba-955a4cff42e2', 1, 'operation/1', 1, 'trueup.operation.requested', 'stripe-done', '2026-12-26 06:57:25.135177+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"dana","receipt":{"key":"stripe-done","action":"stripe.refund","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The refund of $12.00 is queued. Nothing has been sent yet.","requested":{"payment":"pi_stripe-done","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (2, '07923c34-38db-4360-998d-c0cd216e34a7', 2, 'operation/1', 2, 'trueup.operation.submitting', 'stripe-done', '2026-12-26 06:57:25.148674+13:45', '{"conversation":"c1","also_tell":[],"revision":2,"from":"requested","to":"submitting","by":"dana","receipt":{"key":"stripe-done","action":"stripe.refund","state":"submitting","outcome":"unconfirmed","reference":null,"url":null,"text":"The refund of $12.00 is being sent and is not confirmed yet.","requested":{"payment":"pi_stripe-done","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":2},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (3, '03aac549-21d4-4260-9e78-090e8c30566a', 3, 'operation/1', 3, 'trueup.operation.succeeded', 'stripe-done', '2026-12-26 06:57:25.158136+13:45', '{"conversation":"c1","also_tell":[],"revision":3,"from":"submitting","to":"succeeded","by":"dana","receipt":{"key":"stripe-done","action":"stripe.refund","state":"succeeded","outcome":"done","reference":"re_1","url":null,"text":"The refund of $12.00 was issued. It can take several days to reach the account.","requested":{"payment":"pi_stripe-done","amount":1200,"currency":"usd"},"confirmed":{"payment":"pi_stripe-done","amount":1200,"currency":"usd"},"before":null,"after":null,"reason":null,"stuck":null,"revision":3},"corrects":null,"notify":true,"inline":true}');
INSERT INTO trueup.events VALUES (4, 'b7c39ccf-6594-4039-afa2-2cc8920624a0', 4, 'operation/2', 1, 'trueup.operation.requested', 'hub-done', '2026-12-26 06:57:25.163502+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"dana","receipt":{"key":"hub-done","action":"hub.create_issue","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The request to open the issue \"hub-done\" is queued. Nothing has been posted yet.","requested":{"title":"hub-done","body":"","assignees":[],"labels":[]},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (5, '51aa4f5b-cd87-4910-b7d5-0edf11a6af07', 5, 'operation/2', 2, 'trueup.operation.submitting', 'hub-done', '2026-12-26 06:57:25.17346+13:45', '{"conversation":"c1","also_tell":[],"revision":2,"from":"requested","to":"submitting","by":"dana","receipt":{"key":"hub-done","action":"hub.create_issue","state":"submitting","outcome":"unconfirmed","reference":null,"url":null,"text":"The request to open the issue \"hub-done\" is being sent and is not confirmed yet.","requested":{"title":"hub-done","body":"","assignees":[],"labels":[]},"confirmed":null,"before":{"author":"bot"},"after":null,"reason":null,"stuck":null,"revision":2},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (6, 'c1db9b17-597f-4a2c-9ccb-1786cff66610', 6, 'operation/2', 3, 'trueup.operation.succeeded', 'hub-done', '2026-12-26 06:57:25.184545+13:45', '{"conversation":"c1","also_tell":[],"revision":3,"from":"submitting","to":"succeeded","by":"dana","receipt":{"key":"hub-done","action":"hub.create_issue","state":"succeeded","outcome":"done","reference":"1","url":"https://github.test/acme/hub/issues/1","text":"Issue #1 (https://github.test/acme/hub/issues/1) was created.","requested":{"title":"hub-done","body":"","assignees":[],"labels":[]},"confirmed":{"url":"https://github.test/acme/hub/issues/1","number":1,"state":"open","assignees":[],"labels":[]},"before":{"author":"bot"},"after":{"issue":"posted"},"reason":null,"stuck":null,"revision":3},"corrects":null,"notify":true,"inline":true}');
INSERT INTO trueup.events VALUES (7, '1fa1aa08-7e11-4190-b8a1-cc034aa6b76f', 7, 'operation/3', 1, 'trueup.operation.requested', 'chat-done', '2026-12-26 06:57:25.189964+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"dana","receipt":{"key":"chat-done","action":"chat.post_message","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The Slack message to support is queued. Nothing has been sent yet.","requested":{"channel":"support","text":"chat-done"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (8, 'f51006c4-b969-4aee-a29d-76c7c7db8c66', 8, 'operation/3', 2, 'trueup.operation.submitting', 'chat-done', '2026-12-26 06:57:25.200776+13:45', '{"conversation":"c1","also_tell":[],"revision":2,"from":"requested","to":"submitting","by":"dana","receipt":{"key":"chat-done","action":"chat.post_message","state":"submitting","outcome":"unconfirmed","reference":null,"url":null,"text":"The Slack message to support is being sent and is not confirmed yet.","requested":{"channel":"support","text":"chat-done"},"confirmed":null,"before":{"channel":"C000SUPPORT","bot":"B0000TRUEUP"},"after":null,"reason":null,"stuck":null,"revision":2},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (9, '3b07a9c9-db99-4ff4-b3e5-760f4d163c22', 9, 'operation/3', 3, 'trueup.operation.succeeded', 'chat-done', '2026-12-26 06:57:25.209793+13:45', '{"conversation":"c1","also_tell":[],"revision":3,"from":"submitting","to":"succeeded","by":"dana","receipt":{"key":"chat-done","action":"chat.post_message","state":"succeeded","outcome":"done","reference":"C000SUPPORT:1798218745.000001","url":null,"text":"The Slack message to support was sent.","requested":{"channel":"support","text":"chat-done"},"confirmed":{"channel":"C000SUPPORT","ts":"1798218745.000001"},"before":{"channel":"C000SUPPORT","bot":"B0000TRUEUP"},"after":{"message":"posted"},"reason":null,"stuck":null,"revision":3},"corrects":null,"notify":true,"inline":true}');
INSERT INTO trueup.events VALUES (10, 'd3d58661-e23e-441d-a511-e1b73dc1b269', 10, 'operation/4', 1, 'trueup.operation.requested', 'shop-done', '2026-12-26 06:57:25.215809+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"dana","receipt":{"key":"shop-done","action":"shop.credit","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The credit of $12.00 is queued. Nothing has been sent yet.","requested":{"order":"shop-done","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (11, 'ef045e26-960a-429b-a560-ad09c6f902ad', 11, 'operation/4', 2, 'trueup.operation.submitting', 'shop-done', '2026-12-26 06:57:25.220295+13:45', '{"conversation":"c1","also_tell":[],"revision":2,"from":"requested","to":"submitting","by":"dana","receipt":{"key":"shop-done","action":"shop.credit","state":"submitting","outcome":"unconfirmed","reference":null,"url":null,"text":"The credit of $12.00 is being sent and is not confirmed yet.","requested":{"order":"shop-done","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":2},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (12, '13ef442f-69a8-4e4d-b6d4-2da38377e5e3', 12, 'operation/4', 3, 'trueup.operation.succeeded', 'shop-done', '2026-12-26 06:57:25.226929+13:45', '{"conversation":"c1","also_tell":[],"revision":3,"from":"submitting","to":"succeeded","by":"dana","receipt":{"key":"shop-done","action":"shop.credit","state":"succeeded","outcome":"done","reference":"cr_1","url":"http://127.0.0.1:41439/credits/cr_1","text":"The credit of $12.00 went through.","requested":{"order":"shop-done","amount":1200,"currency":"usd"},"confirmed":{"amount":1200,"currency":"usd"},"before":null,"after":null,"reason":null,"stuck":null,"revision":3},"corrects":null,"notify":true,"inline":true}');
INSERT INTO trueup.events VALUES (13, '0b0e22e0-862f-4c53-ac8b-3ea2c6770bff', 13, 'operation/5', 1, 'trueup.operation.requested', 'desk-done', '2026-12-26 06:57:25.230829+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"dana","receipt":{"key":"desk-done","action":"desk.open_ticket","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The ticket desk-done is queued. Nothing has been sent yet.","requested":{"title":"desk-done"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (14, '3e5d0121-d315-4a08-8e16-b76086c1e3b8', 14, 'operation/5', 2, 'trueup.operation.submitting', 'desk-done', '2026-12-26 06:57:25.235882+13:45', '{"conversation":"c1","also_tell":[],"revision":2,"from":"requested","to":"submitting","by":"dana","receipt":{"key":"desk-done","action":"desk.open_ticket","state":"submitting","outcome":"unconfirmed","reference":null,"url":null,"text":"The ticket desk-done is being sent and is not confirmed yet.","requested":{"title":"desk-done"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":2},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (15, '3722c0e3-8536-4058-a21d-7f3447e26cc0', 15, 'operation/5', 3, 'trueup.operation.succeeded', 'desk-done', '2026-12-26 06:57:25.240307+13:45', '{"conversation":"c1","also_tell":[],"revision":3,"from":"submitting","to":"succeeded","by":"dana","receipt":{"key":"desk-done","action":"desk.open_ticket","state":"succeeded","outcome":"done","reference":"t1","url":null,"text":"The ticket desk-done went through.","requested":{"title":"desk-done"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":3},"corrects":null,"notify":true,"inline":true}');
INSERT INTO trueup.events VALUES (16, 'ed864625-1f18-4726-944c-8181bda73e89', 16, 'operation/6', 1, 'trueup.operation.requested', 'tasks-done', '2026-12-26 06:57:25.257466+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"dana","receipt":{"key":"tasks-done","action":"tasks.complete","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The request to close task 9 is queued. Nothing has been changed yet.","requested":{"id":9},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (17, 'a354a464-15c0-428a-8931-a2660037f9f7', 17, 'operation/6', 2, 'trueup.operation.submitting', 'tasks-done', '2026-12-26 06:57:25.279103+13:45', '{"conversation":"c1","also_tell":[],"revision":2,"from":"requested","to":"submitting","by":"dana","receipt":{"key":"tasks-done","action":"tasks.complete","state":"submitting","outcome":"unconfirmed","reference":null,"url":null,"text":"The request to close task 9 is being sent and is not confirmed yet.","requested":{"id":9},"confirmed":null,"before":{"status":"open","due":"2026-10-15","owner":"dana","approver":"dana"},"after":null,"reason":null,"stuck":null,"revision":2},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (18, 'c40c8933-e7de-470a-a038-987fc1cbdfa1', 18, 'operation/6', 3, 'trueup.operation.succeeded', 'tasks-done', '2026-12-26 06:57:25.304377+13:45', '{"conversation":"c1","also_tell":[],"revision":3,"from":"submitting","to":"succeeded","by":"dana","receipt":{"key":"tasks-done","action":"tasks.complete","state":"succeeded","outcome":"done","reference":null,"url":null,"text":"Task 9 was marked done.","requested":{"id":9},"confirmed":{"id":9,"status":"done"},"before":{"status":"open","due":"2026-10-15","owner":"dana","approver":"dana"},"after":{"status":"done","due":"2026-10-15","owner":"dana","approver":"dana"},"reason":null,"stuck":null,"revision":3},"corrects":null,"notify":true,"inline":true}');
INSERT INTO trueup.events VALUES (19, '20cf412e-56f7-4362-8f7e-a6b7b435a2a8', 19, 'operation/7', 1, 'trueup.operation.requested', 'shop-failed', '2026-12-26 06:57:25.312133+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"dana","receipt":{"key":"shop-failed","action":"shop.credit","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The credit of $12.00 is queued. Nothing has been sent yet.","requested":{"order":"shop-failed","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (20, 'b72f4839-7be5-4d95-a475-02fb4be271e2', 20, 'operation/7', 2, 'trueup.operation.submitting', 'shop-failed', '2026-12-26 06:57:25.318512+13:45', '{"conversation":"c1","also_tell":[],"revision":2,"from":"requested","to":"submitting","by":"dana","receipt":{"key":"shop-failed","action":"shop.credit","state":"submitting","outcome":"unconfirmed","reference":null,"url":null,"text":"The credit of $12.00 is being sent and is not confirmed yet.","requested":{"order":"shop-failed","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":2},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (21, 'f6a638aa-ea59-4857-b5ef-7e46596b6d60', 21, 'operation/7', 3, 'trueup.operation.failed', 'shop-failed', '2026-12-26 06:57:25.324612+13:45', '{"conversation":"c1","also_tell":[],"revision":3,"from":"submitting","to":"failed","by":"dana","receipt":{"key":"shop-failed","action":"shop.credit","state":"failed","outcome":"failed","reference":null,"url":null,"text":"The credit of $12.00 failed: we are not allowed to give it.","requested":{"order":"shop-failed","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":"unauthorised","stuck":null,"revision":3},"corrects":null,"notify":true,"inline":true}');
INSERT INTO trueup.events VALUES (23, 'a858ed00-ca36-4e9a-8c42-c151be8d3646', 23, 'operation/8', 1, 'trueup.operation.requested', 'turn:d17a1162dcae7a97c9fe9fad796605130e3001bc', '2026-12-26 06:57:25.348815+13:45', '{"conversation":"c3","also_tell":[],"revision":1,"from":null,"to":"requested","by":"bot","receipt":{"key":"turn:d17a1162dcae7a97c9fe9fad796605130e3001bc","action":"stripe.refund","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The refund of $12.00 is queued. Nothing has been sent yet.","requested":{"payment":"pi_turn","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (24, '2de79a5f-37cb-47a2-8707-7ec55d55f235', 24, 'operation/8', 2, 'trueup.operation.submitting', 'turn:d17a1162dcae7a97c9fe9fad796605130e3001bc', '2026-12-26 06:57:25.35864+13:45', '{"conversation":"c3","also_tell":[],"revision":2,"from":"requested","to":"submitting","by":"bot","receipt":{"key":"turn:d17a1162dcae7a97c9fe9fad796605130e3001bc","action":"stripe.refund","state":"submitting","outcome":"unconfirmed","reference":null,"url":null,"text":"The refund of $12.00 is being sent and is not confirmed yet.","requested":{"payment":"pi_turn","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":2},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (25, '243f8350-7941-4184-9a19-8d8503937f47', 25, 'operation/8', 3, 'trueup.operation.succeeded', 'turn:d17a1162dcae7a97c9fe9fad796605130e3001bc', '2026-12-26 06:57:25.366193+13:45', '{"conversation":"c3","also_tell":[],"revision":3,"from":"submitting","to":"succeeded","by":"bot","receipt":{"key":"turn:d17a1162dcae7a97c9fe9fad796605130e3001bc","action":"stripe.refund","state":"succeeded","outcome":"done","reference":"re_2","url":null,"text":"The refund of $12.00 was issued. It can take several days to reach the account.","requested":{"payment":"pi_turn","amount":1200,"currency":"usd"},"confirmed":{"payment":"pi_turn","amount":1200,"currency":"usd"},"before":null,"after":null,"reason":null,"stuck":null,"revision":3},"corrects":null,"notify":true,"inline":true}');
INSERT INTO trueup.events VALUES (26, 'd91d445a-2a14-4058-ab4d-e6a4f5af1a0d', 26, 'card/1', 1, 'trueup.card.open', 'changed', '2026-12-26 06:57:25.453909+13:45', '{"conversation":null,"also_tell":[],"revision":1,"from":null,"to":"open","by":"bot","receipt":{"key":"changed","decider":"dana","question":"Q4 plan","options":[{"kind":"complete","action":"tasks.complete","params":{"id":10},"label":null,"people":{}},{"kind":"reschedule","action":"tasks.reschedule","params":{"id":10},"label":null,"people":{}},{"kind":"reassign","action":"tasks.reassign","params":{"id":10},"label":null,"people":{"priya":"Priya Nair","sam":"Sam Okafor"}}],"state":"open","text":"Q4 plan","answer":null,"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":null,"replaced_by":null,"reason":null,"stuck":null,"revision":1},"notify":false,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (27, 'aaccafa3-d84c-4870-8453-a34ab38e817b', 27, 'card/2', 1, 'trueup.card.open', 'unclear', '2026-12-26 06:57:25.480527+13:45', '{"conversation":null,"also_tell":[],"revision":1,"from":null,"to":"open","by":"bot","receipt":{"key":"unclear","decider":"dana","question":"Vendor contract","options":[{"kind":"complete","action":"tasks.complete","params":{"id":11},"label":null,"people":{}},{"kind":"reschedule","action":"tasks.reschedule","params":{"id":11},"label":null,"people":{}},{"kind":"reassign","action":"tasks.reassign","params":{"id":11},"label":null,"people":{"priya":"Priya Nair","sam":"Sam Okafor"}}],"state":"open","text":"Vendor contract","answer":null,"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":null,"replaced_by":null,"reason":null,"stuck":null,"revision":1},"notify":false,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (28, 'aee88814-91ea-45a3-a9ef-a81add6a3526', 28, 'card/3', 1, 'trueup.card.open', 'recorded', '2026-12-26 06:57:25.484867+13:45', '{"conversation":null,"also_tell":[],"revision":1,"from":null,"to":"open","by":"bot","receipt":{"key":"recorded","decider":"dana","question":"Renew the analytics subscription?","options":[{"kind":"approve","action":null,"params":{},"label":null,"people":{}},{"kind":"reject","action":null,"params":{},"label":null,"people":{}}],"state":"open","text":"Renew the analytics subscription?","answer":null,"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":null,"replaced_by":null,"reason":null,"stuck":null,"revision":1},"notify":false,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (29, '37bf2f12-0d3f-4869-873f-4929048fa02d', 29, 'card/4', 1, 'trueup.card.open', 'open', '2026-12-26 06:57:25.489315+13:45', '{"conversation":null,"also_tell":[],"revision":1,"from":null,"to":"open","by":"bot","receipt":{"key":"open","decider":"dana","question":"Approve a $12.00 refund?","options":[{"kind":"approve","action":"stripe.refund","params":{"payment":"pi_open","amount":1200,"currency":"usd"},"label":null,"people":{}}],"state":"open","text":"Approve a $12.00 refund?","answer":null,"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":null,"replaced_by":null,"reason":null,"stuck":null,"revision":1},"notify":false,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (30, 'b138f188-2cae-44ed-8c56-e96d3b56dac1', 30, 'card/1', 2, 'trueup.card.answered', 'changed', '2026-12-26 06:57:25.54026+13:45', '{"conversation":"c2","also_tell":[],"revision":2,"from":"open","to":"answered","by":"dana","receipt":{"key":"changed","decider":"dana","question":"Q4 plan","options":[{"kind":"complete","action":"tasks.complete","params":{"id":10},"label":null,"people":{}},{"kind":"reschedule","action":"tasks.reschedule","params":{"id":10},"label":null,"people":{}},{"kind":"reassign","action":"tasks.reassign","params":{"id":10},"label":null,"people":{"sam":"Sam Okafor","priya":"Priya Nair"}}],"state":"answered","text":"Q4 plan — The answer (done) is stored. Nothing has been changed yet.","answer":{"kind":"complete","value":null},"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":null,"replaced_by":null,"reason":null,"stuck":null,"revision":2},"notify":false,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (31, '095c54d1-fada-4dae-b733-7d91806f720c', 31, 'card/3', 2, 'trueup.card.answered', 'recorded', '2026-12-26 06:57:25.54026+13:45', '{"conversation":"c2","also_tell":[],"revision":2,"from":"open","to":"answered","by":"dana","receipt":{"key":"recorded","decider":"dana","question":"Renew the analytics subscription?","options":[{"kind":"approve","action":null,"params":{},"label":null,"people":{}},{"kind":"reject","action":null,"params":{},"label":null,"people":{}}],"state":"answered","text":"Renew the analytics subscription? — The answer (no) is stored. Nothing has been changed yet.","answer":{"kind":"reject","value":null},"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":null,"replaced_by":null,"reason":null,"stuck":null,"revision":2},"notify":false,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (32, 'e1733d12-e7d2-48a7-b399-9b2d5344e62c', 32, 'operation/9', 1, 'trueup.operation.requested', 'card:changed', '2026-12-26 06:57:25.555071+13:45', '{"conversation":"c2","also_tell":[],"revision":1,"from":null,"to":"requested","by":"dana","receipt":{"key":"card:changed","action":"tasks.complete","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The request to close task 10 is queued. Nothing has been changed yet.","requested":{"id":10},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (33, '3e67a5fb-8efe-459f-a49d-9b19a3d4316c', 33, 'card/1', 3, 'trueup.card.executing', 'changed', '2026-12-26 06:57:25.555071+13:45', '{"conversation":"c2","also_tell":[],"revision":3,"from":"answered","to":"executing","by":"dana","receipt":{"key":"changed","decider":"dana","question":"Q4 plan","options":[{"kind":"complete","action":"tasks.complete","params":{"id":10},"label":null,"people":{}},{"kind":"reschedule","action":"tasks.reschedule","params":{"id":10},"label":null,"people":{}},{"kind":"reassign","action":"tasks.reassign","params":{"id":10},"label":null,"people":{"sam":"Sam Okafor","priya":"Priya Nair"}}],"state":"executing","text":"Q4 plan — The request to close task 10 is queued. Nothing has been changed yet.","answer":{"kind":"complete","value":null},"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":{"key":"card:changed","action":"tasks.complete","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The request to close task 10 is queued. Nothing has been changed yet.","requested":{"id":10},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"replaced_by":null,"reason":null,"stuck":null,"revision":3},"notify":false,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (35, '57e894df-e86d-4e54-b767-4c206251ff54', 35, 'operation/9', 2, 'trueup.operation.failed', 'card:changed', '2026-12-26 06:57:25.589538+13:45', '{"conversation":"c2","also_tell":[],"revision":2,"from":"requested","to":"failed","by":"dana","receipt":{"key":"card:changed","action":"tasks.complete","state":"failed","outcome":"refused","reference":null,"url":null,"text":"The request to close task 10 was not made: it has changed since it was shown, and its status is now review. Nothing was changed.","requested":{"id":10},"confirmed":null,"before":{"status":"review","due":"2026-10-15","owner":"dana","approver":"dana"},"after":null,"reason":"record_changed","stuck":null,"revision":2},"corrects":null,"notify":true,"inline":true}');
INSERT INTO trueup.events VALUES (36, '4d2b317c-cff1-4dd4-946a-8b3036a56962', 36, 'card/1', 4, 'trueup.card.refused', 'changed', '2026-12-26 06:57:25.593763+13:45', '{"conversation":"c2","also_tell":[],"revision":4,"from":"executing","to":"refused","by":"dana","receipt":{"key":"changed","decider":"dana","question":"Q4 plan","options":[{"kind":"complete","action":"tasks.complete","params":{"id":10},"label":null,"people":{}},{"kind":"reschedule","action":"tasks.reschedule","params":{"id":10},"label":null,"people":{}},{"kind":"reassign","action":"tasks.reassign","params":{"id":10},"label":null,"people":{"sam":"Sam Okafor","priya":"Priya Nair"}}],"state":"refused","text":"Q4 plan — The request to close task 10 was not made: it has changed since it was shown, and its status is now review. Nothing was changed.","answer":{"kind":"complete","value":null},"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":{"key":"card:changed","action":"tasks.complete","state":"failed","outcome":"refused","reference":null,"url":null,"text":"The request to close task 10 was not made: it has changed since it was shown, and its status is now review. Nothing was changed.","requested":{"id":10},"confirmed":null,"before":{"due":"2026-10-15","owner":"dana","status":"review","approver":"dana"},"after":null,"reason":"record_changed","stuck":null,"revision":2},"replaced_by":"changed#2","reason":"record_changed","stuck":null,"revision":4},"notify":false,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (37, 'b788cfc8-d871-4a96-8c33-fce8a2659ace', 37, 'card/5', 1, 'trueup.card.open', 'changed#2', '2026-12-26 06:57:25.593763+13:45', '{"conversation":"c2","also_tell":[],"revision":1,"from":null,"to":"open","by":"dana","receipt":{"key":"changed#2","decider":"dana","question":"Q4 plan","options":[{"kind":"complete","action":"tasks.complete","params":{"id":10},"label":null,"people":{}},{"kind":"reschedule","action":"tasks.reschedule","params":{"id":10},"label":null,"people":{}},{"kind":"reassign","action":"tasks.reassign","params":{"id":10},"label":null,"people":{"sam":"Sam Okafor","priya":"Priya Nair"}}],"state":"open","text":"Q4 plan (Asked again, because it has changed since it was shown, and its status is now review.)","answer":null,"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":null,"replaced_by":null,"reason":null,"stuck":null,"revision":1},"notify":true,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (80, '7be05449-dd30-4bc2-aad8-a32327da4798', 80, 'operation/28', 1, 'trueup.operation.unknown', 'imported', '2026-12-26 06:57:26.210821+13:45', '{"conversation":"imported","also_tell":[],"revision":1,"from":null,"to":"unknown","by":"import","receipt":{"key":"imported","action":"stripe.refund","state":"unknown","outcome":"unconfirmed","reference":null,"url":null,"text":"The refund of $12.00 is not confirmed yet. It may or may not have gone through, so please do not ask for it again. We are checking and will tell you.","requested":{"payment":"pi_imported","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":"imported_as_unknown","stuck":null,"revision":1},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (81, 'f68b98ff-18f5-4a73-b26d-d5e0bd66e2bd', 81, 'card/8', 1, 'trueup.card.answered', 'imported-card', '2026-12-26 06:57:26.210821+13:45', '{"conversation":null,"also_tell":[],"revision":1,"from":null,"to":"answered","by":"import","receipt":{"key":"imported-card","decider":"sam","question":"Approve a $12.00 refund?","options":[{"kind":"approve","action":"stripe.refund","params":{"payment":"pi_imported-card","amount":1200,"currency":"usd"},"label":null,"people":{}}],"state":"answered","text":"Approve a $12.00 refund? — The answer (yes) was imported. It will not be acted on until an operator releases it.","answer":{"kind":"approve","value":null},"awaits_release":true,"reviewed_by":null,"review_reason":null,"note":null,"operation":null,"replaced_by":null,"reason":null,"stuck":null,"revision":1},"notify":false,"inline":false,"corrects":null}');
INSERT INTO trueup.events VALUES (39, '65ada9c9-3498-4b51-8512-e5ee81b11580', 39, 'operation/10', 2, 'trueup.operation.submitting', 'stripe-unknown', '2026-12-26 06:57:25.777051+13:45', '{"conversation":"c1","also_tell":[],"revision":2,"from":"requested","to":"submitting","by":"dana","receipt":{"key":"stripe-unknown","action":"stripe.refund","state":"submitting","outcome":"unconfirmed","reference":null,"url":null,"text":"The refund of $12.00 is being sent and is not confirmed yet.","requested":{"payment":"pi_stripe-unknown","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":2},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (40, '4a54a8a1-4c16-45e3-a5eb-47ff5023df2f', 40, 'operation/10', 3, 'trueup.operation.unknown', 'stripe-unknown', '2026-12-26 06:57:25.784084+13:45', '{"conversation":"c1","also_tell":[],"revision":3,"from":"submitting","to":"unknown","by":"dana","receipt":{"key":"stripe-unknown","action":"stripe.refund","state":"unknown","outcome":"unconfirmed","reference":null,"url":null,"text":"The refund of $12.00 is not confirmed yet. It may or may not have gone through, so please do not ask for it again. We are checking and will tell you.","requested":{"payment":"pi_stripe-unknown","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":"connection_lost","stuck":null,"revision":3},"corrects":null,"notify":true,"inline":true}');
INSERT INTO trueup.events VALUES (41, '1b0c23a2-5f51-4558-ab1a-14161b688cd9', 41, 'operation/11', 1, 'trueup.operation.requested', 'hub-unknown', '2026-12-26 06:57:25.788115+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"dana","receipt":{"key":"hub-unknown","action":"hub.create_issue","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The request to open the issue \"hub-unknown\" is queued. Nothing has been posted yet.","requested":{"title":"hub-unknown","body":"","assignees":[],"labels":[]},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (42, 'd038e733-0967-4e7c-857a-8bbaad5d016f', 42, 'operation/11', 2, 'trueup.operation.submitting', 'hub-unknown', '2026-12-26 06:57:25.793341+13:45', '{"conversation":"c1","also_tell":[],"revision":2,"from":"requested","to":"submitting","by":"dana","receipt":{"key":"hub-unknown","action":"hub.create_issue","state":"submitting","outcome":"unconfirmed","reference":null,"url":null,"text":"The request to open the issue \"hub-unknown\" is being sent and is not confirmed yet.","requested":{"title":"hub-unknown","body":"","assignees":[],"labels":[]},"confirmed":null,"before":{"author":"bot"},"after":null,"reason":null,"stuck":null,"revision":2},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (43, 'a8f220b5-b4a4-466a-a39c-464dbfa166ff', 43, 'operation/11', 3, 'trueup.operation.unknown', 'hub-unknown', '2026-12-26 06:57:25.799519+13:45', '{"conversation":"c1","also_tell":[],"revision":3,"from":"submitting","to":"unknown","by":"dana","receipt":{"key":"hub-unknown","action":"hub.create_issue","state":"unknown","outcome":"unconfirmed","reference":null,"url":null,"text":"The request to open the issue \"hub-unknown\" is not confirmed yet. It may or may not have gone through, so please do not ask for it again. We are checking and will tell you.","requested":{"title":"hub-unknown","body":"","assignees":[],"labels":[]},"confirmed":null,"before":{"author":"bot"},"after":null,"reason":"connection_lost","stuck":null,"revision":3},"corrects":null,"notify":true,"inline":true}');
INSERT INTO trueup.events VALUES (44, '60b7d74e-a1d8-4495-aac0-d23426598931', 44, 'operation/12', 1, 'trueup.operation.requested', 'chat-unknown', '2026-12-26 06:57:25.803131+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"dana","receipt":{"key":"chat-unknown","action":"chat.post_message","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The Slack message to support is queued. Nothing has been sent yet.","requested":{"channel":"support","text":"chat-unknown"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (45, '564e5965-f654-4765-b222-7bb23341710f', 45, 'operation/12', 2, 'trueup.operation.submitting', 'chat-unknown', '2026-12-26 06:57:25.809466+13:45', '{"conversation":"c1","also_tell":[],"revision":2,"from":"requested","to":"submitting","by":"dana","receipt":{"key":"chat-unknown","action":"chat.post_message","state":"submitting","outcome":"unconfirmed","reference":null,"url":null,"text":"The Slack message to support is being sent and is not confirmed yet.","requested":{"channel":"support","text":"chat-unknown"},"confirmed":null,"before":{"channel":"C000SUPPORT","bot":"B0000TRUEUP"},"after":null,"reason":null,"stuck":null,"revision":2},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (46, '4487e4e0-19ba-4c6a-b5d3-e98d0ae9c59a', 46, 'operation/12', 3, 'trueup.operation.unknown', 'chat-unknown', '2026-12-26 06:57:25.816835+13:45', '{"conversation":"c1","also_tell":[],"revision":3,"from":"submitting","to":"unknown","by":"dana","receipt":{"key":"chat-unknown","action":"chat.post_message","state":"unknown","outcome":"unconfirmed","reference":null,"url":null,"text":"The Slack message to support is not confirmed yet. It may or may not have gone through, so please do not ask for it again. We are checking and will tell you.","requested":{"channel":"support","text":"chat-unknown"},"confirmed":null,"before":{"channel":"C000SUPPORT","bot":"B0000TRUEUP"},"after":null,"reason":"connection_lost","stuck":null,"revision":3},"corrects":null,"notify":true,"inline":true}');
INSERT INTO trueup.events VALUES (47, 'cc39515e-861d-4dcf-bc18-54aa61f9d2d4', 47, 'operation/13', 1, 'trueup.operation.requested', 'shop-unknown', '2026-12-26 06:57:25.820773+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"dana","receipt":{"key":"shop-unknown","action":"shop.credit","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The credit of $12.00 is queued. Nothing has been sent yet.","requested":{"order":"shop-unknown","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (48, '3c1c442a-9974-4ea3-afd1-0c543208e1b7', 48, 'operation/13', 2, 'trueup.operation.submitting', 'shop-unknown', '2026-12-26 06:57:25.825033+13:45', '{"conversation":"c1","also_tell":[],"revision":2,"from":"requested","to":"submitting","by":"dana","receipt":{"key":"shop-unknown","action":"shop.credit","state":"submitting","outcome":"unconfirmed","reference":null,"url":null,"text":"The credit of $12.00 is being sent and is not confirmed yet.","requested":{"order":"shop-unknown","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":2},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (49, '1d506596-7d04-4faf-9fd7-aa24ed814e61', 49, 'operation/13', 3, 'trueup.operation.unknown', 'shop-unknown', '2026-12-26 06:57:25.830888+13:45', '{"conversation":"c1","also_tell":[],"revision":3,"from":"submitting","to":"unknown","by":"dana","receipt":{"key":"shop-unknown","action":"shop.credit","state":"unknown","outcome":"unconfirmed","reference":null,"url":null,"text":"The credit of $12.00 is not confirmed yet. It may or may not have gone through, so please do not ask for it again. We are checking and will tell you.","requested":{"order":"shop-unknown","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":"connection_lost","stuck":null,"revision":3},"corrects":null,"notify":true,"inline":true}');
INSERT INTO trueup.events VALUES (50, 'e830c407-64e9-4d7e-9443-a89da3bf6c37', 50, 'operation/14', 1, 'trueup.operation.requested', 'desk-unknown', '2026-12-26 06:57:25.834433+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"dana","receipt":{"key":"desk-unknown","action":"desk.open_ticket","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The ticket desk-unknown is queued. Nothing has been sent yet.","requested":{"title":"desk-unknown"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (51, '4d648784-7802-4d08-b683-5e708cf5fc63', 51, 'operation/14', 2, 'trueup.operation.submitting', 'desk-unknown', '2026-12-26 06:57:25.83865+13:45', '{"conversation":"c1","also_tell":[],"revision":2,"from":"requested","to":"submitting","by":"dana","receipt":{"key":"desk-unknown","action":"desk.open_ticket","state":"submitting","outcome":"unconfirmed","reference":null,"url":null,"text":"The ticket desk-unknown is being sent and is not confirmed yet.","requested":{"title":"desk-unknown"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":2},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (52, 'db291192-e8ff-4ffe-ae3a-b03b43865deb', 52, 'operation/14', 3, 'trueup.operation.unknown', 'desk-unknown', '2026-12-26 06:57:25.84304+13:45', '{"conversation":"c1","also_tell":[],"revision":3,"from":"submitting","to":"unknown","by":"dana","receipt":{"key":"desk-unknown","action":"desk.open_ticket","state":"unknown","outcome":"unconfirmed","reference":null,"url":null,"text":"The ticket desk-unknown is not confirmed yet. It may or may not have gone through, so please do not ask for it again. We are checking and will tell you.","requested":{"title":"desk-unknown"},"confirmed":null,"before":null,"after":null,"reason":"executor_fault","stuck":null,"revision":3},"corrects":null,"notify":true,"inline":true}');
INSERT INTO trueup.events VALUES (53, '92a7ec12-6b2a-45dc-ab44-6b77123eb8f6', 53, 'operation/15', 1, 'trueup.operation.requested', 'stripe-queued', '2026-12-26 06:57:25.846518+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"dana","receipt":{"key":"stripe-queued","action":"stripe.refund","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The refund of $12.00 is queued. Nothing has been sent yet.","requested":{"payment":"pi_stripe-queued","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"corrects":null,"notify":false,"inline":true}');
INSERT INTO trueup.events VALUES (54, '25a2d433-ec1b-4870-a3bf-d9cd2b49f3c6', 54, 'operation/16', 1, 'trueup.operation.requested', 'hub-queued', '2026-12-26 06:57:25.85218+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"dana","receipt":{"key":"hub-queued","action":"hub.create_issue","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The request to open the issue \"hub-queued\" is queued. Nothing has been posted yet.","requested":{"title":"hub-queued","body":"","assignees":[],"labels":[]},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"corrects":null,"notify":false,"inline":true}');
INSERT INTO trueup.events VALUES (55, 'c24307ed-26f3-4c23-8ce0-ced356daec6f', 55, 'operation/17', 1, 'trueup.operation.requested', 'chat-queued', '2026-12-26 06:57:25.857215+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"dana","receipt":{"key":"chat-queued","action":"chat.post_message","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The Slack message to support is queued. Nothing has been sent yet.","requested":{"channel":"support","text":"chat-queued"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"corrects":null,"notify":false,"inline":true}');
INSERT INTO trueup.events VALUES (56, '010308f5-e155-43e3-989f-caa356613b27', 56, 'operation/18', 1, 'trueup.operation.requested', 'shop-queued', '2026-12-26 06:57:25.860978+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"dana","receipt":{"key":"shop-queued","action":"shop.credit","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The credit of $12.00 is queued. Nothing has been sent yet.","requested":{"order":"shop-queued","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"corrects":null,"notify":false,"inline":true}');
INSERT INTO trueup.events VALUES (57, 'c83de02f-f01e-4bd9-8ef5-48bf876fb5f2', 57, 'operation/19', 1, 'trueup.operation.requested', 'desk-queued', '2026-12-26 06:57:25.864443+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"dana","receipt":{"key":"desk-queued","action":"desk.open_ticket","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The ticket desk-queued is queued. Nothing has been sent yet.","requested":{"title":"desk-queued"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"corrects":null,"notify":false,"inline":true}');
INSERT INTO trueup.events VALUES (58, 'db67430a-29f8-440d-9315-875448bf5045', 58, 'operation/20', 1, 'trueup.operation.requested', 'stripe-pending', '2026-12-26 06:57:25.887776+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"dana","receipt":{"key":"stripe-pending","action":"stripe.refund","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The refund of $12.00 is queued. Nothing has been sent yet.","requested":{"payment":"pi_stripe-pending","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (59, '876debf6-1f83-4140-8fe2-99bdf04a2693', 59, 'operation/20', 2, 'trueup.operation.submitting', 'stripe-pending', '2026-12-26 06:57:25.894291+13:45', '{"conversation":"c1","also_tell":[],"revision":2,"from":"requested","to":"submitting","by":"dana","receipt":{"key":"stripe-pending","action":"stripe.refund","state":"submitting","outcome":"unconfirmed","reference":null,"url":null,"text":"The refund of $12.00 is being sent and is not confirmed yet.","requested":{"payment":"pi_stripe-pending","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":2},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (60, 'e78831fb-f5aa-483d-837e-31a98b7ddc4b', 60, 'operation/20', 3, 'trueup.operation.pending', 'stripe-pending', '2026-12-26 06:57:25.900503+13:45', '{"conversation":"c1","also_tell":[],"revision":3,"from":"submitting","to":"pending","by":"dana","receipt":{"key":"stripe-pending","action":"stripe.refund","state":"pending","outcome":"in_progress","reference":"re_4","url":null,"text":"The refund of $12.00 was accepted and is still pending.","requested":{"payment":"pi_stripe-pending","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":"processing","stuck":null,"revision":3},"corrects":null,"notify":true,"inline":true}');
INSERT INTO trueup.events VALUES (61, 'd514be3a-bec4-4ca6-9e84-6b098bc9367e', 61, 'operation/21', 1, 'trueup.operation.requested', 'shop-pending', '2026-12-26 06:57:25.904626+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"dana","receipt":{"key":"shop-pending","action":"shop.credit","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The credit of $12.00 is queued. Nothing has been sent yet.","requested":{"order":"shop-pending","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (62, '55771f18-ed38-4a9d-a195-fd1b5f2a8755', 62, 'operation/21', 2, 'trueup.operation.submitting', 'shop-pending', '2026-12-26 06:57:25.908616+13:45', '{"conversation":"c1","also_tell":[],"revision":2,"from":"requested","to":"submitting","by":"dana","receipt":{"key":"shop-pending","action":"shop.credit","state":"submitting","outcome":"unconfirmed","reference":null,"url":null,"text":"The credit of $12.00 is being sent and is not confirmed yet.","requested":{"order":"shop-pending","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":2},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (63, '4e1b042e-76c0-43be-96ad-f1a963f36f38', 63, 'operation/21', 3, 'trueup.operation.pending', 'shop-pending', '2026-12-26 06:57:25.914746+13:45', '{"conversation":"c1","also_tell":[],"revision":3,"from":"submitting","to":"pending","by":"dana","receipt":{"key":"shop-pending","action":"shop.credit","state":"pending","outcome":"in_progress","reference":"cr_3","url":"http://127.0.0.1:41439/credits/cr_3","text":"The credit of $12.00 was accepted and is still pending.","requested":{"order":"shop-pending","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":3},"corrects":null,"notify":true,"inline":true}');
INSERT INTO trueup.events VALUES (64, '8134d493-ef7e-4f4b-acd1-b59f17b6fa28', 64, 'operation/22', 1, 'trueup.operation.requested', 'stripe-large', '2026-12-26 06:57:25.91878+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"dana","receipt":{"key":"stripe-large","action":"stripe.refund","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The refund of $80.00 is queued. Nothing has been sent yet.","requested":{"payment":"pi_stripe-large","amount":8000,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (65, 'b0a4f870-dacc-4ea7-8e33-78ca028f08a1', 65, 'operation/22', 2, 'trueup.notice.updated', 'stripe-large', '2026-12-26 06:57:25.925461+13:45', '{"conversation":"c1","also_tell":[],"revision":2,"from":"requested","to":"requested","by":"dana","receipt":{"key":"stripe-large","action":"stripe.refund","state":"requested","outcome":"awaiting_approval","reference":null,"url":null,"text":"The refund of $80.00 was requested and is waiting for approval by lee. Nothing has been sent yet.","requested":{"payment":"pi_stripe-large","amount":8000,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":"over_limit","stuck":null,"revision":2},"corrects":null,"notify":true,"inline":true}');
INSERT INTO trueup.events VALUES (66, '385b63b3-1170-4c42-9e14-41ffd5afb7e2', 66, 'card/6', 1, 'trueup.card.open', 'approval:stripe-large', '2026-12-26 06:57:25.930403+13:45', '{"conversation":null,"also_tell":[],"revision":1,"from":null,"to":"open","by":"dana","receipt":{"key":"approval:stripe-large","decider":"lee","question":"Approve the refund of $80.00 on pi_stripe-large, requested by dana?","options":[{"kind":"approve","action":"stripe.refund","params":{"amount":8000,"payment":"pi_stripe-large","currency":"usd"},"label":null,"people":{}},{"kind":"reject","action":null,"params":{},"label":null,"people":{}}],"state":"open","text":"Approve the refund of $80.00 on pi_stripe-large, requested by dana? (It is above the limit of $50.00.)","answer":null,"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":{"key":"stripe-large","action":"stripe.refund","state":"requested","outcome":"awaiting_approval","reference":null,"url":null,"text":"The refund of $80.00 was requested and is waiting for approval by lee. Nothing has been sent yet.","requested":{"amount":8000,"payment":"pi_stripe-large","currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":"over_limit","stuck":null,"revision":2},"replaced_by":null,"reason":null,"stuck":null,"revision":1},"notify":true,"inline":false,"corrects":null}');
INSERT INTO trueup.events VALUES (67, '987164bb-742c-470b-92b9-36645e81c300', 67, 'operation/23', 1, 'trueup.operation.requested', 'tasks-moved', '2026-12-26 06:57:25.949408+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"dana","receipt":{"key":"tasks-moved","action":"tasks.reschedule","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The change of task 12''s due date to Fri 16 Oct 2026 is queued. Nothing has been changed yet.","requested":{"id":12,"due":"2026-10-16"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (68, '2d3883ad-e1ee-4459-b5b2-683a0cb30a69', 68, 'operation/23', 2, 'trueup.notice.updated', 'tasks-moved', '2026-12-26 06:57:25.961994+13:45', '{"conversation":"c1","also_tell":[],"revision":2,"from":"requested","to":"requested","by":"dana","receipt":{"key":"tasks-moved","action":"tasks.reschedule","state":"requested","outcome":"awaiting_approval","reference":null,"url":null,"text":"The change of task 12''s due date to Fri 16 Oct 2026 was requested and is waiting for approval by lee. Nothing has been changed yet.","requested":{"id":12,"due":"2026-10-16"},"confirmed":null,"before":{"status":"open","due":"2026-10-15","owner":"dana","approver":"lee"},"after":null,"reason":"needs_approval","stuck":null,"revision":2},"corrects":null,"notify":true,"inline":true}');
INSERT INTO trueup.events VALUES (79, 'ae9680c8-e509-4caa-9210-5e0cc36b15ab', 79, 'operation/27', 2, 'trueup.operation.submitting', 'tasks-own', '2026-12-26 06:57:26.122211+13:45', '{"conversation":"c1","also_tell":[],"revision":2,"from":"requested","to":"submitting","by":"dana","receipt":{"key":"tasks-own","action":"tasks.complete","state":"submitting","outcome":"unconfirmed","reference":null,"url":null,"text":"The request to close task 15 is being sent and is not confirmed yet.","requested":{"id":15},"confirmed":null,"before":{"status":"open","due":"2026-10-15","owner":"dana","approver":"dana"},"after":null,"reason":null,"stuck":null,"revision":2},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (69, '83ca590e-ece6-4b93-b054-38cacefc6bb7', 69, 'card/7', 1, 'trueup.card.open', 'approval:tasks-moved', '2026-12-26 06:57:25.967472+13:45', '{"conversation":null,"also_tell":[],"revision":1,"from":null,"to":"open","by":"dana","receipt":{"key":"approval:tasks-moved","decider":"lee","question":"Approve the change of task 12''s due date to Fri 16 Oct 2026, requested by dana?","options":[{"kind":"approve","action":"tasks.reschedule","params":{"id":12,"due":"2026-10-16"},"label":null,"people":{}},{"kind":"reject","action":null,"params":{},"label":null,"people":{}}],"state":"open","text":"Approve the change of task 12''s due date to Fri 16 Oct 2026, requested by dana? (Its due date is Thu 15 Oct 2026.)","answer":null,"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":{"key":"tasks-moved","action":"tasks.reschedule","state":"requested","outcome":"awaiting_approval","reference":null,"url":null,"text":"The change of task 12''s due date to Fri 16 Oct 2026 was requested and is waiting for approval by lee. Nothing has been changed yet.","requested":{"id":12,"due":"2026-10-16"},"confirmed":null,"before":{"due":"2026-10-15","owner":"dana","status":"open","approver":"lee"},"after":null,"reason":"needs_approval","stuck":null,"revision":2},"replaced_by":null,"reason":null,"stuck":null,"revision":1},"notify":true,"inline":false,"corrects":null}');
INSERT INTO trueup.events VALUES (70, '36b72503-465d-4c11-9dd7-80cd4e4a046d', 70, 'operation/24', 1, 'trueup.operation.requested', 'tasks-given', '2026-12-26 06:57:25.994566+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"dana","receipt":{"key":"tasks-given","action":"tasks.reassign","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The change of task 13''s owner to priya is queued. Nothing has been changed yet.","requested":{"id":13,"owner":"priya"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (71, '3b303851-6e05-4f1d-b557-ee397c9ebe8e', 71, 'operation/24', 2, 'trueup.operation.submitting', 'tasks-given', '2026-12-26 06:57:26.006501+13:45', '{"conversation":"c1","also_tell":[],"revision":2,"from":"requested","to":"submitting","by":"dana","receipt":{"key":"tasks-given","action":"tasks.reassign","state":"submitting","outcome":"unconfirmed","reference":null,"url":null,"text":"The change of task 13''s owner to priya is being sent and is not confirmed yet.","requested":{"id":13,"owner":"priya"},"confirmed":null,"before":{"status":"open","due":"2026-10-15","owner":"dana","approver":"dana"},"after":null,"reason":null,"stuck":null,"revision":2},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (72, 'efa548a4-f238-45a5-86c8-4b5d1932d71a', 72, 'operation/24', 3, 'trueup.operation.succeeded', 'tasks-given', '2026-12-26 06:57:26.029989+13:45', '{"conversation":"c1","also_tell":[],"revision":3,"from":"submitting","to":"succeeded","by":"dana","receipt":{"key":"tasks-given","action":"tasks.reassign","state":"succeeded","outcome":"done","reference":null,"url":null,"text":"Task 13 was reassigned from dana to priya. Nobody has been notified yet.","requested":{"id":13,"owner":"priya"},"confirmed":{"id":13,"owner":"priya"},"before":{"status":"open","due":"2026-10-15","owner":"dana","approver":"dana"},"after":{"status":"open","due":"2026-10-15","owner":"priya","approver":"dana"},"reason":null,"stuck":null,"revision":3},"corrects":null,"notify":true,"inline":true}');
INSERT INTO trueup.events VALUES (73, 'c946a4c1-b77e-4c02-99b0-233b9412008d', 73, 'operation/25', 1, 'trueup.operation.requested', 'tasks-given:follow-up-1', '2026-12-26 06:57:26.033346+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"dana","receipt":{"key":"tasks-given:follow-up-1","action":"chat.post_message","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The Slack message to priya is queued. Nothing has been sent yet.","requested":{"channel":"priya","text":"told-of-13"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (74, '3aadc267-cb31-4a38-bbed-2daeece4d191', 74, 'operation/25', 2, 'trueup.operation.submitting', 'tasks-given:follow-up-1', '2026-12-26 06:57:26.060853+13:45', '{"conversation":"c1","also_tell":[],"revision":2,"from":"requested","to":"submitting","by":"dana","receipt":{"key":"tasks-given:follow-up-1","action":"chat.post_message","state":"submitting","outcome":"unconfirmed","reference":null,"url":null,"text":"The Slack message to priya is being sent and is not confirmed yet.","requested":{"text":"told-of-13","channel":"priya"},"confirmed":null,"before":{"channel":"D00000PRIYA","bot":"B0000TRUEUP"},"after":null,"reason":null,"stuck":null,"revision":2},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (75, '2530e9b7-7f44-405b-93d1-e233b96c7bc3', 75, 'operation/25', 3, 'trueup.operation.unknown', 'tasks-given:follow-up-1', '2026-12-26 06:57:26.068747+13:45', '{"conversation":"c1","also_tell":[],"revision":3,"from":"submitting","to":"unknown","by":"dana","receipt":{"key":"tasks-given:follow-up-1","action":"chat.post_message","state":"unknown","outcome":"unconfirmed","reference":null,"url":null,"text":"The Slack message to priya is not confirmed yet. It may or may not have gone through, so please do not ask for it again. We are checking and will tell you.","requested":{"text":"told-of-13","channel":"priya"},"confirmed":null,"before":{"channel":"D00000PRIYA","bot":"B0000TRUEUP"},"after":null,"reason":"connection_lost","stuck":null,"revision":3},"corrects":null,"notify":false,"inline":true}');
INSERT INTO trueup.events VALUES (76, '3fad2446-8742-40b7-8bbd-fe87279c2484', 76, 'operation/24', 4, 'trueup.notice.updated', 'tasks-given', '2026-12-26 06:57:26.072291+13:45', '{"conversation":"c1","also_tell":[],"revision":4,"from":"succeeded","to":"succeeded","by":"dana","receipt":{"key":"tasks-given","action":"tasks.reassign","state":"succeeded","outcome":"done","reference":null,"url":null,"text":"Task 13 was reassigned from dana to priya. The notification to priya is not confirmed yet.","requested":{"id":13,"owner":"priya"},"confirmed":{"id":13,"owner":"priya"},"before":{"due":"2026-10-15","owner":"dana","status":"open","approver":"dana"},"after":{"due":"2026-10-15","owner":"priya","status":"open","approver":"dana"},"reason":null,"stuck":null,"revision":4},"corrects":null,"notify":true,"inline":true}');
INSERT INTO trueup.events VALUES (77, '58d17df0-91f4-49bf-a481-d99da0113323', 77, 'operation/26', 1, 'trueup.operation.requested', 'tasks-queued', '2026-12-26 06:57:26.097305+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"dana","receipt":{"key":"tasks-queued","action":"tasks.reassign","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The change of task 14''s owner to priya is queued. Nothing has been changed yet.","requested":{"id":14,"owner":"priya"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"corrects":null,"notify":false,"inline":true}');
INSERT INTO trueup.events VALUES (78, '6282a482-1824-4271-bbf1-367932c6e3b4', 78, 'operation/27', 1, 'trueup.operation.requested', 'tasks-own', '2026-12-26 06:57:26.112051+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"dana","receipt":{"key":"tasks-own","action":"tasks.complete","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The request to close task 15 could not be started. Nothing has been changed yet.","requested":{"id":15},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"corrects":null,"notify":false,"inline":false}');
INSERT INTO trueup.events VALUES (82, 'a6614707-d851-4afd-84b0-c9fbaa2772d7', 82, 'card/9', 1, 'trueup.card.open', 'answered', '2026-12-26 06:57:26.224978+13:45', '{"conversation":null,"also_tell":[],"revision":1,"from":null,"to":"open","by":"bot","receipt":{"key":"answered","decider":"dana","question":"Approve a $12.00 refund?","options":[{"kind":"approve","action":"stripe.refund","params":{"payment":"pi_answered","amount":1200,"currency":"usd"},"label":null,"people":{}}],"state":"open","text":"Approve a $12.00 refund?","answer":null,"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":null,"replaced_by":null,"reason":null,"stuck":null,"revision":1},"notify":false,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (83, '7499eb58-cebd-4a84-b7c3-f16c81ed4429', 83, 'card/9', 2, 'trueup.card.answered', 'answered', '2026-12-26 06:57:26.229004+13:45', '{"conversation":"c2","also_tell":[],"revision":2,"from":"open","to":"answered","by":"dana","receipt":{"key":"answered","decider":"dana","question":"Approve a $12.00 refund?","options":[{"kind":"approve","action":"stripe.refund","params":{"amount":1200,"payment":"pi_answered","currency":"usd"},"label":null,"people":{}}],"state":"answered","text":"Approve a $12.00 refund? — The answer (yes) is stored. Nothing has been changed yet.","answer":{"kind":"approve","value":null},"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":null,"replaced_by":null,"reason":null,"stuck":null,"revision":2},"notify":false,"inline":true,"corrects":null}');


INSERT INTO trueup.evidence VALUES (1, 1, '2026-12-26 06:57:25.141808+13:45', 'check', 'dana', 'allowed', '{"facts":{"paid":10000,"refunded":0,"in_flight":0,"currency":"usd"},"same_as":["ch_stripe-done"]}', '[{"request":"GET /v1/payment_intents/pi_stripe-done","params":{"expand":["latest_charge"]},"status":200,"answer":{"id":"pi_stripe-done","object":"payment_intent","status":"succeeded","amount":10000,"amount_received":10000,"currency":"usd","latest_charge":{"id":"ch_stripe-done","object":"charge","status":"succeeded","amount":10000,"amount_captured":10000,"amount_refunded":0,"currency":"usd","payment_intent":"pi_stripe-done"}}}]', false, false);
INSERT INTO trueup.evidence VALUES (2, 1, '2026-12-26 06:57:25.146624+13:45', 'submit', 'dana', 'succeeded', '{"reference":"re_1","confirmed":{"payment":"pi_stripe-done","amount":1200,"currency":"usd"},"outcome":"done"}', '[{"request":"POST /v1/refunds","params":{"payment_intent":"pi_stripe-done","amount":1200,"metadata":{"operation_key":"stripe-done"}},"status":200,"answer":{"id":"re_1","object":"refund","status":"succeeded","amount":1200,"currency":"usd","charge":"ch_stripe-done","payment_intent":"pi_stripe-done","created":1798218745,"metadata":{"operation_key":"stripe-done"}}}]', false, false);
INSERT INTO trueup.evidence VALUES (3, 2, '2026-12-26 06:57:25.167033+13:45', 'check', 'dana', 'allowed', '{"facts":{},"same_as":[]}', '[{"request":"GET /user","status":200,"answer":"bot"}]', false, false);
INSERT INTO trueup.evidence VALUES (4, 2, '2026-12-26 06:57:25.170937+13:45', 'submit', 'dana', 'succeeded', '{"reference":"1","url":"https://github.test/acme/hub/issues/1","confirmed":{"url":"https://github.test/acme/hub/issues/1","number":1,"state":"open","assignees":[],"labels":[]},"after":{"issue":"posted"},"outcome":"done"}', '[{"request":"POST /repos/acme/hub/issues","status":201,"answer":{"url":"https://github.test/acme/hub/issues/1","number":1,"state":"open","assignees":[],"labels":[]}},{"request":"GET /repos/acme/hub/issues/1","status":200,"answer":{"url":"https://github.test/acme/hub/issues/1","number":1,"state":"open","assignees":[],"labels":[]}}]', false, false);
INSERT INTO trueup.evidence VALUES (5, 3, '2026-12-26 06:57:25.192747+13:45', 'check', 'dana', 'allowed', '{"facts":{"channel":"C000SUPPORT","bot":"B0000TRUEUP"},"same_as":[]}', '[{"request":"auth.test","params":{},"status":200,"answer":{"ok":true,"bot_id":"B0000TRUEUP"}},{"request":"conversations.history","params":{"channel":"C000SUPPORT","limit":1},"status":200,"answer":{"ok":true,"has_more":false,"messages":0}}]', false, false);
INSERT INTO trueup.evidence VALUES (6, 3, '2026-12-26 06:57:25.198508+13:45', 'submit', 'dana', 'succeeded', '{"reference":"C000SUPPORT:1798218745.000001","confirmed":{"channel":"C000SUPPORT","ts":"1798218745.000001"},"after":{"message":"posted"},"outcome":"done"}', '[{"request":"chat.postMessage","params":{"channel":"C000SUPPORT","text":"chat-done","metadata":{"event_type":"trueup_operation","event_payload":{"key":"chat-done"}},"parse":"none","mrkdwn":false,"link_names":false,"unfurl_links":false,"unfurl_media":false},"status":200,"answer":{"ok":true,"channel":"C000SUPPORT","ts":"1798218745.000001"}}]', false, false);
INSERT INTO trueup.evidence VALUES (7, 4, '2026-12-26 06:57:25.218991+13:45', 'submit', 'dana', 'succeeded', '{"reference":"cr_1","url":"http://127.0.0.1:41439/credits/cr_1","confirmed":{"amount":1200,"currency":"usd"},"outcome":"done"}', '[{"request":"POST /orders/shop-done/credits","status":201,"answer":{"status":"done","reference":"cr_1","key":"shop-done","amount":"1200","currency":"usd","url":"http://127.0.0.1:41439/credits/cr_1"}}]', false, false);
INSERT INTO trueup.evidence VALUES (8, 5, '2026-12-26 06:57:25.234704+13:45', 'submit', 'dana', 'succeeded', '{"reference":"t1","outcome":"done"}', '[{"request":"open_ticket","answer":"t1"},{"request":"find_ticket","answer":"t1"}]', false, false);
INSERT INTO trueup.evidence VALUES (9, 6, '2026-12-26 06:57:25.264366+13:45', 'check', 'dana', 'allowed', '{"facts":{"status":"open","due":"2026-10-15","owner":"dana","approver":"dana"},"same_as":[]}', '[{"request":"read tasks","params":{"id":9},"answer":{"status":"open","due":"2026-10-15","owner":"dana","approver":"dana"}}]', false, false);
INSERT INTO trueup.evidence VALUES (10, 6, '2026-12-26 06:57:25.276363+13:45', 'submit', 'dana', 'succeeded', '{"confirmed":{"id":9,"status":"done"},"before":{"status":"open","due":"2026-10-15","owner":"dana","approver":"dana"},"after":{"status":"done","due":"2026-10-15","owner":"dana","approver":"dana"},"outcome":"done"}', '[{"request":"update tasks","params":{"id":9},"answer":{"result":"written","before":{"status":"open","due":"2026-10-15","owner":"dana","approver":"dana"},"after":{"status":"done","due":"2026-10-15","owner":"dana","approver":"dana"}}},{"request":"read back tasks","params":{"id":9},"answer":{"status":"done","due":"2026-10-15","owner":"dana","approver":"dana"}}]', false, false);
INSERT INTO trueup.evidence VALUES (11, 7, '2026-12-26 06:57:25.317244+13:45', 'submit', 'dana', 'rejected', '{"reason":"unauthorised","explanation":"we are not allowed to give it"}', '[{"request":"POST /orders/shop-failed/credits","status":403}]', false, false);
INSERT INTO trueup.evidence VALUES (12, 8, '2026-12-26 06:57:25.354468+13:45', 'check', 'bot', 'allowed', '{"facts":{"paid":10000,"refunded":0,"in_flight":0,"currency":"usd"},"same_as":["ch_turn"]}', '[{"request":"GET /v1/payment_intents/pi_turn","params":{"expand":["latest_charge"]},"status":200,"answer":{"id":"pi_turn","object":"payment_intent","status":"succeeded","amount":10000,"amount_received":10000,"currency":"usd","latest_charge":{"id":"ch_turn","object":"charge","status":"succeeded","amount":10000,"amount_captured":10000,"amount_refunded":0,"currency":"usd","payment_intent":"pi_turn"}}}]', false, false);
INSERT INTO trueup.evidence VALUES (13, 8, '2026-12-26 06:57:25.357205+13:45', 'submit', 'bot', 'succeeded', '{"reference":"re_2","confirmed":{"payment":"pi_turn","amount":1200,"currency":"usd"},"outcome":"done"}', '[{"request":"POST /v1/refunds","params":{"payment_intent":"pi_turn","amount":1200,"metadata":{"operation_key":"turn:d17a1162dcae7a97c9fe9fad796605130e3001bc"}},"status":200,"answer":{"id":"re_2","object":"refund","status":"succeeded","amount":1200,"currency":"usd","charge":"ch_turn","payment_intent":"pi_turn","created":1798218745,"metadata":{"operation_key":"turn:d17a1162dcae7a97c9fe9fad796605130e3001bc"}}}]', false, false);
INSERT INTO trueup.evidence VALUES (14, 9, '2026-12-26 06:57:25.580075+13:45', 'check', 'dana', 'refused', '{"reason":"record_changed","explanation":"it has changed since it was shown, and its status is now review"}', '[{"request":"read tasks","params":{"id":10},"answer":{"status":"review","due":"2026-10-15","owner":"dana","approver":"dana"}}]', false, false);
INSERT INTO trueup.evidence VALUES (15, 10, '2026-12-26 06:57:25.772521+13:45', 'check', 'dana', 'allowed', '{"facts":{"paid":10000,"refunded":0,"in_flight":0,"currency":"usd"},"same_as":["ch_stripe-unknown"]}', '[{"request":"GET /v1/payment_intents/pi_stripe-unknown","params":{"expand":["latest_charge"]},"status":200,"answer":{"id":"pi_stripe-unknown","object":"payment_intent","status":"succeeded","amount":10000,"amount_received":10000,"currency":"usd","latest_charge":{"id":"ch_stripe-unknown","object":"charge","status":"succeeded","amount":10000,"amount_captured":10000,"amount_refunded":0,"currency":"usd","payment_intent":"pi_stripe-unknown"}}}]', false, false);
INSERT INTO trueup.evidence VALUES (16, 10, '2026-12-26 06:57:25.775695+13:45', 'submit', 'dana', 'inconclusive', '{"reason":"connection_lost"}', '[{"request":"POST /v1/refunds","params":{"payment_intent":"pi_stripe-unknown","amount":1200,"metadata":{"operation_key":"stripe-unknown"}},"error":"connection_lost"}]', false, false);
INSERT INTO trueup.evidence VALUES (17, 11, '2026-12-26 06:57:25.792115+13:45', 'submit', 'dana', 'inconclusive', '{"reason":"connection_lost"}', '[{"request":"POST /repos/acme/hub/issues","error":"connection_lost"}]', false, false);
INSERT INTO trueup.evidence VALUES (18, 12, '2026-12-26 06:57:25.805152+13:45', 'check', 'dana', 'allowed', '{"facts":{"channel":"C000SUPPORT","bot":"B0000TRUEUP"},"same_as":[]}', '[{"request":"conversations.history","params":{"channel":"C000SUPPORT","limit":1},"status":200,"answer":{"ok":true,"has_more":false,"messages":1}}]', false, false);
INSERT INTO trueup.evidence VALUES (19, 12, '2026-12-26 06:57:25.80779+13:45', 'submit', 'dana', 'inconclusive', '{"reason":"connection_lost"}', '[{"request":"chat.postMessage","params":{"channel":"C000SUPPORT","text":"chat-unknown","metadata":{"event_type":"trueup_operation","event_payload":{"key":"chat-unknown"}},"parse":"none","mrkdwn":false,"link_names":false,"unfurl_links":false,"unfurl_media":false},"error":"connection_lost"}]', false, false);
INSERT INTO trueup.evidence VALUES (20, 13, '2026-12-26 06:57:25.823601+13:45', 'submit', 'dana', 'inconclusive', '{"reason":"connection_lost"}', '[{"request":"POST /orders/shop-unknown/credits","error":"connection_lost"}]', false, false);
INSERT INTO trueup.evidence VALUES (21, 14, '2026-12-26 06:57:25.837537+13:45', 'submit', 'dana', 'inconclusive', '{"reason":"executor_fault"}', '[{"request":"open_ticket"},{"request":"executor","error":"ConnectionResetError at systems.py:24"}]', false, false);
INSERT INTO trueup.evidence VALUES (22, 20, '2026-12-26 06:57:25.889384+13:45', 'check', 'dana', 'allowed', '{"facts":{"paid":10000,"refunded":0,"in_flight":0,"currency":"usd"},"same_as":["ch_stripe-pending"]}', '[{"request":"GET /v1/payment_intents/pi_stripe-pending","params":{"expand":["latest_charge"]},"status":200,"answer":{"id":"pi_stripe-pending","object":"payment_intent","status":"succeeded","amount":10000,"amount_received":10000,"currency":"usd","latest_charge":{"id":"ch_stripe-pending","object":"charge","status":"succeeded","amount":10000,"amount_captured":10000,"amount_refunded":0,"currency":"usd","payment_intent":"pi_stripe-pending"}}}]', false, false);
INSERT INTO trueup.evidence VALUES (23, 20, '2026-12-26 06:57:25.892968+13:45', 'submit', 'dana', 'pending', '{"reference":"re_4","reason":"processing","outcome":"in_progress"}', '[{"request":"POST /v1/refunds","params":{"payment_intent":"pi_stripe-pending","amount":1200,"metadata":{"operation_key":"stripe-pending"}},"status":200,"answer":{"id":"re_4","object":"refund","status":"pending","amount":1200,"currency":"usd","charge":"ch_stripe-pending","payment_intent":"pi_stripe-pending","created":1798218745,"pending_reason":"processing","metadata":{"operation_key":"stripe-pending"}}}]', false, false);
INSERT INTO trueup.evidence VALUES (24, 21, '2026-12-26 06:57:25.907496+13:45', 'submit', 'dana', 'pending', '{"reference":"cr_3","url":"http://127.0.0.1:41439/credits/cr_3","outcome":"in_progress"}', '[{"request":"POST /orders/shop-pending/credits","status":201,"answer":{"status":"queued","reference":"cr_3","key":"shop-pending","amount":"1200","currency":"usd","url":"http://127.0.0.1:41439/credits/cr_3"}}]', false, false);
INSERT INTO trueup.evidence VALUES (25, 22, '2026-12-26 06:57:25.921347+13:45', 'check', 'dana', 'needs_approval', '{"approver":"lee","reason":"over_limit","explanation":"it is above the limit of $50.00","facts":{"paid":10000,"refunded":0,"in_flight":0,"currency":"usd"},"same_as":["ch_stripe-large"]}', '[{"request":"GET /v1/payment_intents/pi_stripe-large","params":{"expand":["latest_charge"]},"status":200,"answer":{"id":"pi_stripe-large","object":"payment_intent","status":"succeeded","amount":10000,"amount_received":10000,"currency":"usd","latest_charge":{"id":"ch_stripe-large","object":"charge","status":"succeeded","amount":10000,"amount_captured":10000,"amount_refunded":0,"currency":"usd","payment_intent":"pi_stripe-large"}}}]', false, false);
INSERT INTO trueup.evidence VALUES (26, 23, '2026-12-26 06:57:25.951622+13:45', 'check', 'dana', 'needs_approval', '{"approver":"lee","reason":"needs_approval","explanation":"its due date is Thu 15 Oct 2026","facts":{"status":"open","due":"2026-10-15","owner":"dana","approver":"lee"},"same_as":[]}', '[{"request":"read tasks","params":{"id":12},"answer":{"status":"open","due":"2026-10-15","owner":"dana","approver":"lee"}}]', false, false);
INSERT INTO trueup.evidence VALUES (27, 24, '2026-12-26 06:57:25.997318+13:45', 'check', 'dana', 'allowed', '{"facts":{"status":"open","due":"2026-10-15","owner":"dana","approver":"dana"},"same_as":[]}', '[{"request":"read tasks","params":{"id":13},"answer":{"status":"open","due":"2026-10-15","owner":"dana","approver":"dana"}}]', false, false);
INSERT INTO trueup.evidence VALUES (28, 24, '2026-12-26 06:57:26.005476+13:45', 'submit', 'dana', 'succeeded', '{"confirmed":{"id":13,"owner":"priya"},"before":{"status":"open","due":"2026-10-15","owner":"dana","approver":"dana"},"after":{"status":"open","due":"2026-10-15","owner":"priya","approver":"dana"},"outcome":"done"}', '[{"request":"update tasks","params":{"id":13},"answer":{"result":"written","before":{"status":"open","due":"2026-10-15","owner":"dana","approver":"dana"},"after":{"status":"open","due":"2026-10-15","owner":"priya","approver":"dana"}}},{"request":"read back tasks","params":{"id":13},"answer":{"status":"open","due":"2026-10-15","owner":"priya","approver":"dana"}}]', false, false);
INSERT INTO trueup.evidence VALUES (29, 25, '2026-12-26 06:57:26.052284+13:45', 'check', 'dana', 'allowed', '{"facts":{"channel":"D00000PRIYA","bot":"B0000TRUEUP"},"same_as":[]}', '[{"request":"conversations.open","params":{"users":"U00000PRIYA"},"status":200,"answer":{"ok":true}},{"request":"conversations.history","params":{"channel":"D00000PRIYA","limit":1},"status":200,"answer":{"ok":true,"has_more":false,"messages":0}}]', false, false);
INSERT INTO trueup.evidence VALUES (30, 25, '2026-12-26 06:57:26.05923+13:45', 'submit', 'dana', 'inconclusive', '{"reason":"connection_lost"}', '[{"request":"chat.postMessage","params":{"channel":"D00000PRIYA","text":"told-of-13","metadata":{"event_type":"trueup_operation","event_payload":{"key":"tasks-given:follow-up-1"}},"parse":"none","mrkdwn":false,"link_names":false,"unfurl_links":false,"unfurl_media":false},"error":"connection_lost"}]', false, false);
INSERT INTO trueup.evidence VALUES (31, 27, '2026-12-26 06:57:26.114145+13:45', 'check', 'dana', 'allowed', '{"facts":{"status":"open","due":"2026-10-15","owner":"dana","approver":"dana"},"same_as":[]}', '[{"request":"read tasks","params":{"id":15},"answer":{"status":"open","due":"2026-10-15","owner":"dana","approver":"dana"}}]', false, false);


INSERT INTO trueup.ledger VALUES (1, 'urn:uuid:05447012-cbb1-4dca-a0a4-981bd46f7037', 0, '2026-12-26 06:57:25.760229+13:45', NULL, '[{"at": "2026-12-25T17:12:26.278480Z", "name": "shop", "what": "writes", "until": null, "reason": "Agreed with finance", "operator": "ana"}]');


INSERT INTO trueup.operations VALUES (1, 'stripe-done', 'stripe.refund', 'stripe', 'pi_stripe-done', 'c1', 'dana', '2026-12-26 06:57:25.135177+13:45', false, NULL, false, false, 'It''s broken: 100% «kaputt»', '{"amount": 1200, "payment": "pi_stripe-done", "currency": "usd"}', '{"amount": 1200, "payment": "pi_stripe-done", "currency": "usd"}', 'the refund of $12.00', 1200, 'usd', 'Yes', NULL, '[]', NULL, NULL, 'dana', '2026-12-26 06:57:25.148674+13:45', '{"amount": 1200, "metadata": {"operation_key": "stripe-done"}, "payment_intent": "pi_stripe-done"}', 'succeeded', 'done', '2026-12-26 06:57:25.158136+13:45', 3, NULL, NULL, 're_1', NULL, '{"amount": 1200, "payment": "pi_stripe-done", "currency": "usd"}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The refund of $12.00 was issued. It can take several days to reach the account.', '[]', 'The refund of $12.00 was issued. It can take several days to reach the account.', 1, '2026-12-26 06:57:25.148674+13:45', '2026-12-26 06:57:25.148674+13:45', NULL, 'lookup:stripe', '2026-12-26 08:09:00+13:45', NULL, NULL, 1, false, false, false, false, 2);
INSERT INTO trueup.operations VALUES (2, 'hub-done', 'hub.create_issue', 'hub', 'new/8ca927510b3575134036aadf3619fbb6', 'c1', 'dana', '2026-12-26 06:57:25.163502+13:45', false, NULL, false, false, 'It''s broken: 100% «kaputt»', '{"title": "hub-done"}', '{"body": "", "title": "hub-done", "labels": [], "assignees": []}', 'the request to open the issue "hub-done"', NULL, NULL, 'Yes', NULL, '[]', NULL, NULL, 'dana', '2026-12-26 06:57:25.17346+13:45', '{"body": "<!-- trueup:6875622d646f6e65 -->\n\n", "title": "hub-done", "labels": [], "assignees": []}', 'succeeded', 'done', '2026-12-26 06:57:25.184545+13:45', 3, NULL, NULL, '1', 'https://github.test/acme/hub/issues/1', '{"url": "https://github.test/acme/hub/issues/1", "state": "open", "labels": [], "number": 1, "assignees": []}', '{"author": "bot"}', '{"issue": "posted"}', NULL, NULL, NULL, NULL, NULL, NULL, 'Issue #1 (https://github.test/acme/hub/issues/1) was created.', '[]', 'Issue #1 (https://github.test/acme/hub/issues/1) was created.', 1, '2026-12-26 06:57:25.17346+13:45', '2026-12-26 06:57:25.17346+13:45', NULL, 'lookup:hub', NULL, NULL, NULL, 1, false, false, false, false, 2);
INSERT INTO trueup.operations VALUES (3, 'chat-done', 'chat.post_message', 'chat', 'C000SUPPORT//704a76bafa671454b88b3bd00f1ae9fe', 'c1', 'dana', '2026-12-26 06:57:25.189964+13:45', false, NULL, false, false, 'It''s broken: 100% «kaputt»', '{"text": "chat-done", "channel": "support"}', '{"text": "chat-done", "channel": "support"}', 'the Slack message to support', NULL, NULL, 'Yes', NULL, '[]', NULL, NULL, 'dana', '2026-12-26 06:57:25.200776+13:45', '{"text": "chat-done", "parse": "none", "mrkdwn": false, "channel": "C000SUPPORT", "metadata": {"event_type": "trueup_operation", "event_payload": {"key": "chat-done"}}, "link_names": false, "unfurl_links": false, "unfurl_media": false}', 'succeeded', 'done', '2026-12-26 06:57:25.209793+13:45', 3, NULL, NULL, 'C000SUPPORT:1798218745.000001', NULL, '{"ts": "1798218745.000001", "channel": "C000SUPPORT"}', '{"bot": "B0000TRUEUP", "channel": "C000SUPPORT"}', '{"message": "posted"}', NULL, NULL, NULL, NULL, NULL, NULL, 'The Slack message to support was sent.', '[]', 'The Slack message to support was sent.', 1, '2026-12-26 06:57:25.200776+13:45', '2026-12-26 06:57:25.200776+13:45', NULL, 'lookup:chat', NULL, NULL, NULL, 1, false, false, false, false, 2);
INSERT INTO trueup.operations VALUES (4, 'shop-done', 'shop.credit', 'shop', 'shop-done', 'c1', 'dana', '2026-12-26 06:57:25.215809+13:45', false, NULL, false, false, 'It''s broken: 100% «kaputt»', '{"order": "shop-done", "amount": 1200, "currency": "usd"}', '{"order": "shop-done", "amount": 1200, "currency": "usd"}', 'the credit of $12.00', 1200, 'usd', 'Yes', NULL, '[]', NULL, NULL, 'dana', '2026-12-26 06:57:25.220295+13:45', '{"body": {"amount": 1200, "currency": "usd"}, "path": "/orders/shop-done/credits", "method": "POST", "headers": {"idempotency-key": "shop-done"}}', 'succeeded', 'done', '2026-12-26 06:57:25.226929+13:45', 3, NULL, NULL, 'cr_1', 'http://127.0.0.1:41439/credits/cr_1', '{"amount": 1200, "currency": "usd"}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The credit of $12.00 went through.', '[]', 'The credit of $12.00 went through.', 1, '2026-12-26 06:57:25.220295+13:45', '2026-12-26 06:57:25.220295+13:45', NULL, 'lookup:shop', NULL, NULL, NULL, 1, false, false, false, false, 2);
INSERT INTO trueup.operations VALUES (5, 'desk-done', 'desk.open_ticket', 'desk', '270210a72ce1be6d', 'c1', 'dana', '2026-12-26 06:57:25.230829+13:45', false, NULL, false, false, 'It''s broken: 100% «kaputt»', '{"title": "desk-done"}', '{"title": "desk-done"}', 'the ticket desk-done', NULL, NULL, 'Yes', NULL, '[]', NULL, NULL, 'dana', '2026-12-26 06:57:25.235882+13:45', '{"title": "desk-done"}', 'succeeded', 'done', '2026-12-26 06:57:25.240307+13:45', 3, NULL, NULL, 't1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The ticket desk-done went through.', '[]', 'The ticket desk-done went through.', 1, '2026-12-26 06:57:25.235882+13:45', '2026-12-26 06:57:25.235882+13:45', NULL, 'lookup:desk', NULL, NULL, NULL, 1, false, false, false, false, 2);
INSERT INTO trueup.operations VALUES (6, 'tasks-done', 'tasks.complete', 'tasks', '9', 'c1', 'dana', '2026-12-26 06:57:25.257466+13:45', false, NULL, false, false, NULL, '{"id": 9}', '{"id": 9}', 'the request to close task 9', NULL, NULL, NULL, NULL, '[]', NULL, NULL, 'dana', '2026-12-26 06:57:25.279103+13:45', '{"id": 9, "table": "tasks", "values": {"status": "done"}}', 'succeeded', 'done', '2026-12-26 06:57:25.304377+13:45', 3, NULL, NULL, NULL, NULL, '{"id": 9, "status": "done"}', '{"due": "2026-10-15", "owner": "dana", "status": "open", "approver": "dana"}', '{"due": "2026-10-15", "owner": "dana", "status": "done", "approver": "dana"}', NULL, NULL, NULL, NULL, NULL, NULL, 'Task 9 was marked done.', '[]', 'Task 9 was marked done.', 1, '2026-12-26 06:57:25.279103+13:45', '2026-12-26 06:57:25.279103+13:45', NULL, 'lookup:tasks', NULL, NULL, NULL, 1, false, false, false, false, 2);
INSERT INTO trueup.operations VALUES (7, 'shop-failed', 'shop.credit', 'shop', 'shop-failed', 'c1', 'dana', '2026-12-26 06:57:25.312133+13:45', false, NULL, false, false, NULL, '{"order": "shop-failed", "amount": 1200, "currency": "usd"}', '{"order": "shop-failed", "amount": 1200, "currency": "usd"}', 'the credit of $12.00', 1200, 'usd', NULL, NULL, '[]', NULL, NULL, 'dana', '2026-12-26 06:57:25.318512+13:45', '{"body": {"amount": 1200, "currency": "usd"}, "path": "/orders/shop-failed/credits", "method": "POST", "headers": {"idempotency-key": "shop-failed"}}', 'failed', 'failed', '2026-12-26 06:57:25.324612+13:45', 3, 'unauthorised', 'we are not allowed to give it', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The credit of $12.00 failed: we are not allowed to give it.', '[]', 'The credit of $12.00 failed: we are not allowed to give it.', 1, '2026-12-26 06:57:25.318512+13:45', '2026-12-26 06:57:25.318512+13:45', NULL, 'lookup:shop', NULL, NULL, NULL, 1, false, false, false, false, 2);
INSERT INTO trueup.operations VALUES (8, 'turn:d17a1162dcae7a97c9fe9fad796605130e3001bc', 'stripe.refund', 'stripe', 'pi_turn', 'c3', 'bot', '2026-12-26 06:57:25.348815+13:45', false, NULL, false, false, 'The lamp is broken', '{"amount": 1200, "payment": "pi_turn", "currency": "usd"}', '{"amount": 1200, "payment": "pi_turn", "currency": "usd"}', 'the refund of $12.00', 1200, 'usd', NULL, NULL, '[]', NULL, NULL, 'bot', '2026-12-26 06:57:25.35864+13:45', '{"amount": 1200, "metadata": {"operation_key": "turn:d17a1162dcae7a97c9fe9fad796605130e3001bc"}, "payment_intent": "pi_turn"}', 'succeeded', 'done', '2026-12-26 06:57:25.366193+13:45', 3, NULL, NULL, 're_2', NULL, '{"amount": 1200, "payment": "pi_turn", "currency": "usd"}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The refund of $12.00 was issued. It can take several days to reach the account.', '[]', 'The refund of $12.00 was issued. It can take several days to reach the account.', 1, '2026-12-26 06:57:25.35864+13:45', '2026-12-26 06:57:25.35864+13:45', NULL, 'lookup:stripe', '2026-12-26 08:09:00+13:45', NULL, NULL, 1, false, false, false, false, 2);
INSERT INTO trueup.operations VALUES (9, 'card:changed', 'tasks.complete', 'tasks', '10', 'c2', 'dana', '2026-12-26 06:57:25.555071+13:45', true, NULL, false, false, 'Q4 plan', '{"id": 10}', '{"id": 10}', 'the request to close task 10', NULL, NULL, '1 done
2 reassign
3 no', NULL, '[]', '{"due": "2026-10-15", "owner": "dana", "status": "open", "approver": "dana"}', '2026-12-29 06:57:25.54026+13:45', NULL, NULL, NULL, 'failed', 'refused', '2026-12-26 06:57:25.589538+13:45', 2, 'record_changed', 'it has changed since it was shown, and its status is now review', NULL, NULL, NULL, '{"due": "2026-10-15", "owner": "dana", "status": "review", "approver": "dana"}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The request to close task 10 was not made: it has changed since it was shown, and its status is now review. Nothing was changed.', '[]', 'The request to close task 10 was not made: it has changed since it was shown, and its status is now review. Nothing was changed.', 0, NULL, NULL, NULL, 'lookup:tasks', NULL, NULL, NULL, 1, false, false, true, false, 4);
INSERT INTO trueup.operations VALUES (11, 'hub-unknown', 'hub.create_issue', 'hub', 'new/4479c42c8280df73f370c46c57063592', 'c1', 'dana', '2026-12-26 06:57:25.788115+13:45', false, NULL, false, false, NULL, '{"title": "hub-unknown"}', '{"body": "", "title": "hub-unknown", "labels": [], "assignees": []}', 'the request to open the issue "hub-unknown"', NULL, NULL, NULL, NULL, '[]', NULL, NULL, 'dana', '2026-12-26 06:57:25.793341+13:45', '{"body": "<!-- trueup:6875622d756e6b6e6f776e -->\n\n", "title": "hub-unknown", "labels": [], "assignees": []}', 'unknown', 'unconfirmed', '2026-12-26 06:57:25.799519+13:45', 3, 'connection_lost', NULL, NULL, NULL, NULL, '{"author": "bot"}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The request to open the issue "hub-unknown" is not confirmed yet. It may or may not have gone through, so please do not ask for it again. We are checking and will tell you.', '[]', 'The request to open the issue "hub-unknown" is not confirmed yet. It may or may not have gone through, so please do not ask for it again. We are checking and will tell you.', 1, '2026-12-26 06:57:25.793341+13:45', '2026-12-26 06:57:25.793341+13:45', NULL, 'lookup:hub', '2026-12-26 06:57:28+13:45', NULL, NULL, 1, false, false, false, false, 2);
INSERT INTO trueup.operations VALUES (12, 'chat-unknown', 'chat.post_message', 'chat', 'C000SUPPORT//94a4785d305d758313191a0afe4aa663', 'c1', 'dana', '2026-12-26 06:57:25.803131+13:45', false, NULL, false, false, NULL, '{"text": "chat-unknown", "channel": "support"}', '{"text": "chat-unknown", "channel": "support"}', 'the Slack message to support', NULL, NULL, NULL, NULL, '[]', NULL, NULL, 'dana', '2026-12-26 06:57:25.809466+13:45', '{"text": "chat-unknown", "parse": "none", "mrkdwn": false, "channel": "C000SUPPORT", "metadata": {"event_type": "trueup_operation", "event_payload": {"key": "chat-unknown"}}, "link_names": false, "unfurl_links": false, "unfurl_media": false}', 'unknown', 'unconfirmed', '2026-12-26 06:57:25.816835+13:45', 3, 'connection_lost', NULL, NULL, NULL, NULL, '{"bot": "B0000TRUEUP", "channel": "C000SUPPORT"}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The Slack message to support is not confirmed yet. It may or may not have gone through, so please do not ask for it again. We are checking and will tell you.', '[]', 'The Slack message to support is not confirmed yet. It may or may not have gone through, so please do not ask for it again. We are checking and will tell you.', 1, '2026-12-26 06:57:25.809466+13:45', '2026-12-26 06:57:25.809466+13:45', NULL, 'lookup:chat', '2026-12-26 06:57:28.05318+13:45', NULL, NULL, 1, false, false, false, false, 2);
INSERT INTO trueup.operations VALUES (13, 'shop-unknown', 'shop.credit', 'shop', 'shop-unknown', 'c1', 'dana', '2026-12-26 06:57:25.820773+13:45', false, NULL, false, false, NULL, '{"order": "shop-unknown", "amount": 1200, "currency": "usd"}', '{"order": "shop-unknown", "amount": 1200, "currency": "usd"}', 'the credit of $12.00', 1200, 'usd', NULL, NULL, '[]', NULL, NULL, 'dana', '2026-12-26 06:57:25.825033+13:45', '{"body": {"amount": 1200, "currency": "usd"}, "path": "/orders/shop-unknown/credits", "method": "POST", "headers": {"idempotency-key": "shop-unknown"}}', 'unknown', 'unconfirmed', '2026-12-26 06:57:25.830888+13:45', 3, 'connection_lost', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The credit of $12.00 is not confirmed yet. It may or may not have gone through, so please do not ask for it again. We are checking and will tell you.', '[]', 'The credit of $12.00 is not confirmed yet. It may or may not have gone through, so please do not ask for it again. We are checking and will tell you.', 1, '2026-12-26 06:57:25.825033+13:45', '2026-12-26 06:57:25.825033+13:45', NULL, 'lookup:shop', '2026-12-26 06:57:28.006964+13:45', NULL, NULL, 1, false, false, false, false, 2);
INSERT INTO trueup.operations VALUES (14, 'desk-unknown', 'desk.open_ticket', 'desk', 'f40ae0c920147724', 'c1', 'dana', '2026-12-26 06:57:25.834433+13:45', false, NULL, false, false, NULL, '{"title": "desk-unknown"}', '{"title": "desk-unknown"}', 'the ticket desk-unknown', NULL, NULL, NULL, NULL, '[]', NULL, NULL, 'dana', '2026-12-26 06:57:25.83865+13:45', '{"title": "desk-unknown"}', 'unknown', 'unconfirmed', '2026-12-26 06:57:25.84304+13:45', 3, 'executor_fault', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The ticket desk-unknown is not confirmed yet. It may or may not have gone through, so please do not ask for it again. We are checking and will tell you.', '[]', 'The ticket desk-unknown is not confirmed yet. It may or may not have gone through, so please do not ask for it again. We are checking and will tell you.', 1, '2026-12-26 06:57:25.83865+13:45', '2026-12-26 06:57:25.83865+13:45', NULL, 'lookup:desk', '2026-12-26 06:57:27.96992+13:45', NULL, NULL, 1, false, false, false, false, 2);
INSERT INTO trueup.operations VALUES (15, 'stripe-queued', 'stripe.refund', 'stripe', 'pi_stripe-queued', 'c1', 'dana', '2026-12-26 06:57:25.846518+13:45', false, NULL, false, false, NULL, '{"amount": 1200, "payment": "pi_stripe-queued", "currency": "usd"}', '{"amount": 1200, "payment": "pi_stripe-queued", "currency": "usd"}', 'the refund of $12.00', 1200, 'usd', NULL, NULL, '[]', NULL, NULL, NULL, NULL, NULL, 'requested', 'queued', '2026-12-26 06:57:25.846518+13:45', 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The refund of $12.00 is queued. Nothing has been sent yet.', '[]', '', 0, NULL, NULL, NULL, 'send:stripe', '2026-12-26 06:57:25.846518+13:45', NULL, NULL, 0, false, false, false, false, 0);
INSERT INTO trueup.operations VALUES (16, 'hub-queued', 'hub.create_issue', 'hub', 'new/997bfd336918e483379b58a30e767dc7', 'c1', 'dana', '2026-12-26 06:57:25.85218+13:45', false, NULL, false, false, NULL, '{"title": "hub-queued"}', '{"body": "", "title": "hub-queued", "labels": [], "assignees": []}', 'the request to open the issue "hub-queued"', NULL, NULL, NULL, NULL, '[]', NULL, NULL, NULL, NULL, NULL, 'requested', 'queued', '2026-12-26 06:57:25.85218+13:45', 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The request to open the issue "hub-queued" is queued. Nothing has been posted yet.', '[]', '', 0, NULL, NULL, NULL, 'send:hub', '2026-12-26 06:57:25.85218+13:45', NULL, NULL, 0, false, false, false, false, 0);
INSERT INTO trueup.operations VALUES (17, 'chat-queued', 'chat.post_message', 'chat', 'C000SUPPORT//c856308c5ba2df1c0539402fddd14afc', 'c1', 'dana', '2026-12-26 06:57:25.857215+13:45', false, NULL, false, false, NULL, '{"text": "chat-queued", "channel": "support"}', '{"text": "chat-queued", "channel": "support"}', 'the Slack message to support', NULL, NULL, NULL, NULL, '[]', NULL, NULL, NULL, NULL, NULL, 'requested', 'queued', '2026-12-26 06:57:25.857215+13:45', 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The Slack message to support is queued. Nothing has been sent yet.', '[]', '', 0, NULL, NULL, NULL, 'send:chat', '2026-12-26 06:57:25.857215+13:45', NULL, NULL, 0, false, false, false, false, 0);
INSERT INTO trueup.operations VALUES (19, 'desk-queued', 'desk.open_ticket', 'desk', 'e8dd68b481d819bc', 'c1', 'dana', '2026-12-26 06:57:25.864443+13:45', false, NULL, false, false, NULL, '{"title": "desk-queued"}', '{"title": "desk-queued"}', 'the ticket desk-queued', NULL, NULL, NULL, NULL, '[]', NULL, NULL, NULL, NULL, NULL, 'requested', 'queued', '2026-12-26 06:57:25.864443+13:45', 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The ticket desk-queued is queued. Nothing has been sent yet.', '[]', '', 0, NULL, NULL, NULL, 'send:desk', '2026-12-26 06:57:25.864443+13:45', NULL, NULL, 0, false, false, false, false, 0);
INSERT INTO trueup.operations VALUES (10, 'stripe-unknown', 'stripe.refund', 'stripe', 'pi_stripe-unknown', 'c1', 'dana', '2026-12-26 06:57:25.769974+13:45', false, NULL, false, false, NULL, '{"amount": 1200, "payment": "pi_stripe-unknown", "currency": "usd"}', '{"amount": 1200, "payment": "pi_stripe-unknown", "currency": "usd"}', 'the refund of $12.00', 1200, 'usd', NULL, NULL, '[]', NULL, NULL, 'dana', '2026-12-26 06:57:25.777051+13:45', '{"amount": 1200, "metadata": {"operation_key": "stripe-unknown"}, "payment_intent": "pi_stripe-unknown"}', 'unknown', 'unconfirmed', '2026-12-26 06:57:25.784084+13:45', 3, 'connection_lost', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The refund of $12.00 is not confirmed yet. It may or may not have gone through, so please do not ask for it again. We are checking and will tell you.', '["c2"]', 'The refund of $12.00 is not confirmed yet. It may or may not have gone through, so please do not ask for it again. We are checking and will tell you.', 1, '2026-12-26 06:57:25.777051+13:45', '2026-12-26 06:57:25.777051+13:45', NULL, 'lookup:stripe', '2026-12-26 06:57:28+13:45', NULL, NULL, 1, false, false, false, false, 3);
INSERT INTO trueup.operations VALUES (18, 'shop-queued', 'shop.credit', 'shop', 'shop-queued', 'c1', 'dana', '2026-12-26 06:57:25.860978+13:45', false, NULL, false, false, NULL, '{"order": "shop-queued", "amount": 1200, "currency": "usd"}', '{"order": "shop-queued", "amount": 1200, "currency": "usd"}', 'the credit of $12.00', 1200, 'usd', NULL, NULL, '[]', NULL, NULL, NULL, NULL, NULL, 'requested', 'queued', '2026-12-26 06:57:25.860978+13:45', 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The credit of $12.00 is queued. Nothing has been sent yet.', '["c2"]', '', 0, NULL, NULL, NULL, 'send:shop', '2026-12-26 06:57:25.879508+13:45', NULL, NULL, 0, false, false, false, false, 2);
INSERT INTO trueup.operations VALUES (20, 'stripe-pending', 'stripe.refund', 'stripe', 'pi_stripe-pending', 'c1', 'dana', '2026-12-26 06:57:25.887776+13:45', false, NULL, false, false, NULL, '{"amount": 1200, "payment": "pi_stripe-pending", "currency": "usd"}', '{"amount": 1200, "payment": "pi_stripe-pending", "currency": "usd"}', 'the refund of $12.00', 1200, 'usd', NULL, NULL, '[]', NULL, NULL, 'dana', '2026-12-26 06:57:25.894291+13:45', '{"amount": 1200, "metadata": {"operation_key": "stripe-pending"}, "payment_intent": "pi_stripe-pending"}', 'pending', 'in_progress', '2026-12-26 06:57:25.900503+13:45', 3, 'processing', NULL, 're_4', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The refund of $12.00 was accepted and is still pending.', '[]', 'The refund of $12.00 was accepted and is still pending.', 1, '2026-12-26 06:57:25.894291+13:45', '2026-12-26 06:57:25.894291+13:45', NULL, 'lookup:stripe', '2026-12-26 06:57:31+13:45', NULL, NULL, 1, false, false, false, false, 2);
INSERT INTO trueup.operations VALUES (21, 'shop-pending', 'shop.credit', 'shop', 'shop-pending', 'c1', 'dana', '2026-12-26 06:57:25.904626+13:45', false, NULL, false, false, NULL, '{"order": "shop-pending", "amount": 1200, "currency": "usd"}', '{"order": "shop-pending", "amount": 1200, "currency": "usd"}', 'the credit of $12.00', 1200, 'usd', NULL, NULL, '[]', NULL, NULL, 'dana', '2026-12-26 06:57:25.908616+13:45', '{"body": {"amount": 1200, "currency": "usd"}, "path": "/orders/shop-pending/credits", "method": "POST", "headers": {"idempotency-key": "shop-pending"}}', 'pending', 'in_progress', '2026-12-26 06:57:25.914746+13:45', 3, NULL, NULL, 'cr_3', 'http://127.0.0.1:41439/credits/cr_3', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The credit of $12.00 was accepted and is still pending.', '[]', 'The credit of $12.00 was accepted and is still pending.', 1, '2026-12-26 06:57:25.908616+13:45', '2026-12-26 06:57:25.908616+13:45', NULL, 'lookup:shop', '2026-12-26 06:57:31.674161+13:45', NULL, NULL, 1, false, false, false, false, 2);
INSERT INTO trueup.operations VALUES (22, 'stripe-large', 'stripe.refund', 'stripe', 'pi_stripe-large', 'c1', 'dana', '2026-12-26 06:57:25.91878+13:45', false, NULL, false, false, NULL, '{"amount": 8000, "payment": "pi_stripe-large", "currency": "usd"}', '{"amount": 8000, "payment": "pi_stripe-large", "currency": "usd"}', 'the refund of $80.00', 8000, 'usd', NULL, 'lee', '[]', NULL, NULL, NULL, NULL, NULL, 'requested', 'awaiting_approval', '2026-12-26 06:57:25.91878+13:45', 2, 'over_limit', 'it is above the limit of $50.00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The refund of $80.00 was requested and is waiting for approval by lee. Nothing has been sent yet.', '[]', 'The refund of $80.00 was requested and is waiting for approval by lee. Nothing has been sent yet.', 0, NULL, NULL, NULL, 'send:stripe', NULL, NULL, NULL, 1, false, false, true, false, 2);
INSERT INTO trueup.operations VALUES (23, 'tasks-moved', 'tasks.reschedule', 'tasks', '12', 'c1', 'dana', '2026-12-26 06:57:25.949408+13:45', false, NULL, false, false, NULL, '{"id": 12, "due": "2026-10-16"}', '{"id": 12, "due": "2026-10-16"}', 'the change of task 12''s due date to Fri 16 Oct 2026', NULL, NULL, NULL, 'lee', '[]', NULL, NULL, NULL, NULL, NULL, 'requested', 'awaiting_approval', '2026-12-26 06:57:25.949408+13:45', 2, 'needs_approval', 'its due date is Thu 15 Oct 2026', NULL, NULL, NULL, '{"due": "2026-10-15", "owner": "dana", "status": "open", "approver": "lee"}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The change of task 12''s due date to Fri 16 Oct 2026 was requested and is waiting for approval by lee. Nothing has been changed yet.', '[]', 'The change of task 12''s due date to Fri 16 Oct 2026 was requested and is waiting for approval by lee. Nothing has been changed yet.', 0, NULL, NULL, NULL, 'send:tasks', NULL, NULL, NULL, 1, false, false, true, false, 2);
INSERT INTO trueup.operations VALUES (25, 'tasks-given:follow-up-1', 'chat.post_message', 'chat', 'U00000PRIYA//13e662dfce5950c229d822bff247b835', 'c1', 'dana', '2026-12-26 06:57:26.033346+13:45', true, 24, false, false, NULL, '{"text": "told-of-13", "channel": "priya"}', '{"text": "told-of-13", "channel": "priya"}', 'the Slack message to priya', NULL, NULL, NULL, NULL, '[]', NULL, NULL, 'dana', '2026-12-26 06:57:26.060853+13:45', '{"text": "told-of-13", "parse": "none", "mrkdwn": false, "channel": "D00000PRIYA", "metadata": {"event_type": "trueup_operation", "event_payload": {"key": "tasks-given:follow-up-1"}}, "link_names": false, "unfurl_links": false, "unfurl_media": false}', 'unknown', 'unconfirmed', '2026-12-26 06:57:26.068747+13:45', 3, 'connection_lost', NULL, NULL, NULL, NULL, '{"bot": "B0000TRUEUP", "channel": "D00000PRIYA"}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The Slack message to priya is not confirmed yet. It may or may not have gone through, so please do not ask for it again. We are checking and will tell you.', '[]', 'The Slack message to priya is not confirmed yet. It may or may not have gone through, so please do not ask for it again. We are checking and will tell you.', 1, '2026-12-26 06:57:26.060853+13:45', '2026-12-26 06:57:26.060853+13:45', NULL, 'lookup:chat', '2026-12-26 06:57:28.406597+13:45', NULL, NULL, 1, false, false, true, false, 5);
INSERT INTO trueup.operations VALUES (24, 'tasks-given', 'tasks.reassign', 'tasks', '13', 'c1', 'dana', '2026-12-26 06:57:25.994566+13:45', false, NULL, false, false, NULL, '{"id": 13, "owner": "priya"}', '{"id": 13, "owner": "priya"}', 'the change of task 13''s owner to priya', NULL, NULL, NULL, NULL, '[]', NULL, NULL, 'dana', '2026-12-26 06:57:26.006501+13:45', '{"id": 13, "table": "tasks", "values": {"owner": "priya"}}', 'succeeded', 'done', '2026-12-26 06:57:26.029989+13:45', 4, NULL, NULL, NULL, NULL, '{"id": 13, "owner": "priya"}', '{"due": "2026-10-15", "owner": "dana", "status": "open", "approver": "dana"}', '{"due": "2026-10-15", "owner": "priya", "status": "open", "approver": "dana"}', '{"id": 25, "key": "tasks-given:follow-up-1", "state": "unknown", "number": 1, "outcome": "unconfirmed"}', NULL, NULL, NULL, NULL, NULL, 'Task 13 was reassigned from dana to priya. The notification to priya is not confirmed yet.', '[]', 'Task 13 was reassigned from dana to priya. The notification to priya is not confirmed yet.', 1, '2026-12-26 06:57:26.006501+13:45', '2026-12-26 06:57:26.006501+13:45', NULL, 'lookup:tasks', NULL, NULL, NULL, 1, false, false, true, false, 6);
INSERT INTO trueup.operations VALUES (26, 'tasks-queued', 'tasks.reassign', 'tasks', '14', 'c1', 'dana', '2026-12-26 06:57:26.097305+13:45', false, NULL, false, false, NULL, '{"id": 14, "owner": "priya"}', '{"id": 14, "owner": "priya"}', 'the change of task 14''s owner to priya', NULL, NULL, NULL, NULL, '[]', NULL, NULL, NULL, NULL, NULL, 'requested', 'queued', '2026-12-26 06:57:26.097305+13:45', 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The change of task 14''s owner to priya is queued. Nothing has been changed yet.', '[]', '', 0, NULL, NULL, NULL, 'send:tasks', '2026-12-26 06:57:26.097305+13:45', NULL, NULL, 0, false, false, true, false, 0);
INSERT INTO trueup.operations VALUES (27, 'tasks-own', 'tasks.complete', 'tasks', '15', 'c1', 'dana', '2026-12-26 06:57:26.112051+13:45', false, NULL, true, false, NULL, '{"id": 15}', '{"id": 15}', 'the request to close task 15', NULL, NULL, NULL, NULL, '[]', NULL, NULL, 'dana', '2026-12-26 06:57:26.122211+13:45', '{"id": 15, "table": "tasks", "values": {"status": "done"}}', 'submitting', 'unconfirmed', '2026-12-26 06:57:26.112051+13:45', 2, NULL, NULL, NULL, NULL, NULL, '{"due": "2026-10-15", "owner": "dana", "status": "open", "approver": "dana"}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The request to close task 15 is being sent and is not confirmed yet.', '[]', 'The request to close task 15 could not be started. Nothing has been changed yet.', 1, '2026-12-26 06:57:26.122211+13:45', '2026-12-26 06:57:26.122211+13:45', NULL, 'rescue:tasks', '2026-12-26 06:58:01.122211+13:45', NULL, '2026-12-26 06:58:01.122211+13:45', 1, true, false, false, false, 1);
INSERT INTO trueup.operations VALUES (28, 'imported', 'stripe.refund', 'stripe', 'pi_imported', 'imported', 'import', '2026-12-26 06:57:26.210821+13:45', true, NULL, false, true, NULL, '{"amount": 1200, "payment": "pi_imported", "currency": "usd"}', '{"amount": 1200, "payment": "pi_imported", "currency": "usd"}', 'the refund of $12.00', 1200, 'usd', NULL, NULL, '[]', NULL, NULL, NULL, NULL, NULL, 'unknown', 'unconfirmed', '2026-12-26 06:57:26.210821+13:45', 1, 'imported_as_unknown', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The refund of $12.00 is not confirmed yet. It may or may not have gone through, so please do not ask for it again. We are checking and will tell you.', '[]', 'The refund of $12.00 is not confirmed yet. It may or may not have gone through, so please do not ask for it again. We are checking and will tell you.', 1, NULL, NULL, NULL, 'lookup:stripe', '2026-12-26 06:57:26.210821+13:45', NULL, NULL, 0, false, false, false, false, 0);


INSERT INTO trueup.receivers VALUES ('bot', 37, NULL, 4);


INSERT INTO trueup.replies VALUES ('c2', 'm7', 'dana', '1 done
2 reassign
3 no', '2026-12-26 06:57:25.54026+13:45', '{"root": 1, "lines": [{"card": 1, "number": 1, "remark": null}, {"card": 3, "number": 3, "remark": null}], "checkin": 3, "answered": [1, 3], "questions": ["2. Vendor contract\n   I could not be sure what you meant. Say \"done\" if it is finished, \"move to\" and a date or \"give to\" and a name.\n   Say \"done\" to mark it done, \"move to\" and a date to change its date, or \"give to\" and a name (Priya Nair, Sam Okafor) to reassign it.", "1. Q4 plan (Asked again, because it has changed since it was shown, and its status is now review.)\n   Say \"done\" to mark it done, \"move to\" and a date to change its date, or \"give to\" and a name (Priya Nair, Sam Okafor) to reassign it."]}');


INSERT INTO trueup.steps VALUES (1, 1, 'missing_tool', 'calendar', NULL, 'refused', 'missing_tool', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO trueup.steps VALUES (2, 1, 'operation', 'stripe.refund', 8, NULL, NULL, NULL, NULL, NULL, NULL, '{"86f66a7b4df82756": "asked"}', NULL);
INSERT INTO trueup.steps VALUES (3, 1, 'tool', 'label', NULL, 'done', NULL, 'the new label', '#412', 'https://desk.test/412', '{"name": "lamps"}', '{"url": "https://desk.test/412", "number": 412}', 'Labelled 412');
INSERT INTO trueup.steps VALUES (4, 1, 'read', 'search', NULL, 'unchanged', NULL, NULL, NULL, NULL, NULL, '{"hits": 2}', NULL);
INSERT INTO trueup.steps VALUES (5, 1, 'tool', 'archive', NULL, 'refused', 'tool_error', NULL, NULL, NULL, NULL, '{"error": "Not allowed"}', NULL);
INSERT INTO trueup.steps VALUES (6, 1, 'tool', 'rename', NULL, 'failed', 'read_back', NULL, NULL, NULL, NULL, '{"ok": true}', NULL);
INSERT INTO trueup.steps VALUES (7, 1, 'tool', 'some_plugin', NULL, 'unconfirmed', 'unverified', NULL, NULL, NULL, NULL, '{"ok": true}', NULL);
INSERT INTO trueup.steps VALUES (8, 1, 'tool', 'upload', NULL, 'unconfirmed', 'raised', NULL, NULL, NULL, NULL, '"TimeoutError"', NULL);
INSERT INTO trueup.steps VALUES (10, 2, 'tool', 'export', NULL, 'unconfirmed', 'unrecorded', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO trueup.steps VALUES (11, 2, 'client', 'open_page', NULL, 'unconfirmed', 'unacknowledged', 'the returns page', NULL, NULL, NULL, NULL, NULL);


INSERT INTO trueup.trueup_version VALUES ('0001');


INSERT INTO trueup.turns VALUES (1, 'c3', 'm1', 'bot', 'default', '2026-12-26 06:57:25.328364+13:45', 'The lamp is broken', '{"budget": 1, "dropped": {"weather": 5}, "missing": {"calendar": ["instructions"]}, "headroom": -4}', 'Sorry about the lamp. I''ve refunded $120.00.', 'Sorry about the lamp.', '[{"end": 44, "kind": "wrong_amount", "text": "I''ve refunded $120.00.", "start": 22}]', 'Sorry about the lamp.

✗ The calendar tool was not available, so nothing could be done with it.
✓ The refund of $12.00 was issued. It can take several days to reach the account.
✓ The new label went through (#412). https://desk.test/412
✗ The archive step was refused.
✗ The rename step did not take effect.
? The some_plugin step is not confirmed: its result was not verified.
? The upload step is not confirmed: it was interrupted.');
INSERT INTO trueup.turns VALUES (2, 'c3', 'm2', 'bot', 'default', '2026-12-26 06:57:25.425362+13:45', 'The lamp is broken', NULL, NULL, '', '[]', NULL);


INSERT INTO trueup.workers VALUES ('cad8ce2fa8fd17a5c91bfd4ab2e3cd12581d8a586d700331c4a1882afb55a6a3', '["chat.post_message", "desk.open_ticket", "hub.assign", "hub.close_issue", "hub.comment", "hub.create_issue", "shop.credit", "stripe.refund", "tasks.complete", "tasks.reassign", "tasks.reschedule"]', '2026-12-26 06:57:25.760229+13:45');


SELECT pg_catalog.setval('trueup.acts_id_seq', 1, true);


SELECT pg_catalog.setval('trueup.cards_id_seq', 9, true);


SELECT pg_catalog.setval('trueup.checkins_id_seq', 3, true);


SELECT pg_catalog.setval('trueup.events_id_seq', 83, true);


SELECT pg_catalog.setval('trueup.evidence_id_seq', 31, true);


SELECT pg_catalog.setval('trueup.operations_id_seq', 28, true);


SELECT pg_catalog.setval('trueup.steps_id_seq', 11, true);


SELECT pg_catalog.setval('trueup.turns_id_seq', 2, true);


ALTER TABLE ONLY trueup.acts
    ADD CONSTRAINT acts_pkey PRIMARY KEY (id);


ALTER TABLE ONLY trueup.alerts
    ADD CONSTRAINT alerts_pkey PRIMARY KEY (name);


ALTER TABLE ONLY trueup.aliases
    ADD CONSTRAINT aliases_pkey PRIMARY KEY (key);


ALTER TABLE ONLY trueup.backlog
    ADD CONSTRAINT backlog_pkey PRIMARY KEY (at);


ALTER TABLE ONLY trueup.cards
    ADD CONSTRAINT cards_key UNIQUE (key);


ALTER TABLE ONLY trueup.cards
    ADD CONSTRAINT cards_pkey PRIMARY KEY (id);


ALTER TABLE ONLY trueup.checkins
    ADD CONSTRAINT checkins_pkey PRIMARY KEY (id);


ALTER TABLE ONLY trueup.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (receiver, "position");


ALTER TABLE ONLY trueup.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (id);


ALTER TABLE ONLY trueup.evidence
    ADD CONSTRAINT evidence_pkey PRIMARY KEY (id);


ALTER TABLE ONLY trueup.ledger
    ADD CONSTRAINT ledger_pkey PRIMARY KEY (id);


ALTER TABLE ONLY trueup.events
    ADD CONSTRAINT one_event_per_revision UNIQUE (topic, revision);


ALTER TABLE ONLY trueup.steps
    ADD CONSTRAINT one_step_per_operation UNIQUE (turn_id, operation_id);


ALTER TABLE ONLY trueup.turns
    ADD CONSTRAINT one_turn_per_message UNIQUE (conversation, message_id);


ALTER TABLE ONLY trueup.operations
    ADD CONSTRAINT operations_key UNIQUE (key);


ALTER TABLE ONLY trueup.operations
    ADD CONSTRAINT operations_pkey PRIMARY KEY (id);


ALTER TABLE ONLY trueup.providers
    ADD CONSTRAINT providers_pkey PRIMARY KEY (name);


ALTER TABLE ONLY trueup.receivers
    ADD CONSTRAINT receivers_pkey PRIMARY KEY (name);


ALTER TABLE ONLY trueup.replies
    ADD CONSTRAINT replies_pkey PRIMARY KEY (conversation, message_id);


ALTER TABLE ONLY trueup.steps
    ADD CONSTRAINT steps_pkey PRIMARY KEY (id);


ALTER TABLE ONLY trueup.trueup_version
    ADD CONSTRAINT trueup_version_pkc PRIMARY KEY (version_num);


ALTER TABLE ONLY trueup.turns
    ADD CONSTRAINT turns_pkey PRIMARY KEY (id);


ALTER TABLE ONLY trueup.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (provider, id);


ALTER TABLE ONLY trueup.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (actions);


CREATE INDEX acts_by_operation ON trueup.acts USING btree (operation_id);


CREATE INDEX cards_awaiting_release ON trueup.cards USING btree (id) WHERE awaits_release;


CREATE INDEX cards_by_operation ON trueup.cards USING btree (operation_id) WHERE (operation_id IS NOT NULL);


CREATE INDEX cards_due ON trueup.cards USING btree (next_check_at) WHERE (next_check_at IS NOT NULL);


CREATE INDEX cards_open ON trueup.cards USING btree (decider, id) WHERE (state = 'open'::text);


CREATE INDEX cards_stuck ON trueup.cards USING btree (id) WHERE (stuck IS NOT NULL);


CREATE INDEX checkins_by_decider ON trueup.checkins USING btree (decider, id);


CREATE INDEX deliveries_dead ON trueup.deliveries USING btree (receiver) WHERE (state = 'dead'::text);


CREATE INDEX deliveries_due ON trueup.deliveries USING btree (receiver, at, "position") WHERE (state = 'due'::text);


CREATE INDEX deliveries_due_by_topic ON trueup.deliveries USING btree (receiver, topic) WHERE (state = 'due'::text);


CREATE UNIQUE INDEX events_feed ON trueup.events USING btree ("position") WHERE ("position" IS NOT NULL);


CREATE INDEX events_unpublished ON trueup.events USING btree (id) WHERE ("position" IS NULL);


CREATE INDEX evidence_by_operation ON trueup.evidence USING btree (operation_id);


CREATE UNIQUE INDEX one_write_per_subject ON trueup.operations USING btree (provider, subject) WHERE (state = 'submitting'::text);


CREATE INDEX operations_by_conversation ON trueup.operations USING btree (conversation, id);


CREATE INDEX operations_by_reference ON trueup.operations USING btree (reference) WHERE (reference IS NOT NULL);


CREATE INDEX operations_by_state ON trueup.operations USING btree (state, id);


CREATE INDEX operations_by_subject ON trueup.operations USING btree (subject);


CREATE INDEX operations_due ON trueup.operations USING btree (lane, next_check_at) WHERE (next_check_at IS NOT NULL);


CREATE INDEX operations_stuck ON trueup.operations USING btree (provider, stuck) WHERE (stuck IS NOT NULL);


CREATE INDEX operations_unresolved ON trueup.operations USING btree (provider, subject) WHERE (state = ANY (ARRAY['requested'::text, 'submitting'::text, 'unknown'::text, 'pending'::text]));


CREATE INDEX operations_unseen ON trueup.operations USING btree (id) WHERE unseen;


CREATE INDEX turns_by_time ON trueup.turns USING btree (created_at);


CREATE INDEX webhooks_by_key ON trueup.webhooks USING btree (key);


CREATE INDEX webhooks_by_reference ON trueup.webhooks USING btree (reference);


ALTER TABLE ONLY trueup.acts
    ADD CONSTRAINT acts_operation_id_fkey FOREIGN KEY (operation_id) REFERENCES trueup.operations(id);


ALTER TABLE ONLY trueup.aliases
    ADD CONSTRAINT aliases_operation_id_fkey FOREIGN KEY (operation_id) REFERENCES trueup.operations(id);


ALTER TABLE ONLY trueup.cards
    ADD CONSTRAINT cards_operation_id_fkey FOREIGN KEY (operation_id) REFERENCES trueup.operations(id);


ALTER TABLE ONLY trueup.checkins
    ADD CONSTRAINT checkins_root_id_fkey FOREIGN KEY (root_id) REFERENCES trueup.checkins(id);


ALTER TABLE ONLY trueup.evidence
    ADD CONSTRAINT evidence_operation_id_fkey FOREIGN KEY (operation_id) REFERENCES trueup.operations(id);


ALTER TABLE ONLY trueup.steps
    ADD CONSTRAINT steps_operation_id_fkey FOREIGN KEY (operation_id) REFERENCES trueup.operations(id);


ALTER TABLE ONLY trueup.steps
    ADD CONSTRAINT steps_turn_id_fkey FOREIGN KEY (turn_id) REFERENCES trueup.turns(id);


