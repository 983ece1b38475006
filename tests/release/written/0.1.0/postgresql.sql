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


INSERT INTO trueup.acts VALUES (1, 6, '2026-12-26 03:59:33.912196+13:45', 'note', 'ana', 'Asked the provider', '{}');


INSERT INTO trueup.alerts VALUES ('seen:stuck:stripe:contradicted', '2026-12-26 03:58:33.69594+13:45', 1);
INSERT INTO trueup.alerts VALUES ('seen:stuck:stripe:not_found', '2026-12-26 03:58:33.69594+13:45', 1);
INSERT INTO trueup.alerts VALUES ('seen:dead:gone', '2026-12-26 03:58:33.69594+13:45', 26);
INSERT INTO trueup.alerts VALUES ('raised:stuck:stripe:contradicted', '2026-12-26 03:58:33.69594+13:45', 1);
INSERT INTO trueup.alerts VALUES ('raised:stuck:stripe:not_found', '2026-12-26 03:58:33.69594+13:45', 1);
INSERT INTO trueup.alerts VALUES ('raised:dead:gone', '2026-12-26 03:58:33.69594+13:45', 26);
INSERT INTO trueup.alerts VALUES ('checkin', '2026-12-26 03:59:33.860179+13:45', 0);
INSERT INTO trueup.alerts VALUES ('turn', '2026-12-26 03:59:33.860179+13:45', 0);


INSERT INTO trueup.aliases VALUES ('alias', 14, 'c1', 'bot', '2026-12-26 03:59:34.44241+13:45');


INSERT INTO trueup.backlog VALUES ('2026-12-26 03:58:00+13:45', 1, 2);
INSERT INTO trueup.backlog VALUES ('2026-12-26 03:59:00+13:45', 1, 2);


INSERT INTO trueup.cards VALUES (1, 'expired', 'dana', 'Renew the analytics subscription?', '[{"kind": "approve"}, {"kind": "reject"}]', false, NULL, '2026-12-26 01:58:33.151875+13:45', '2026-12-26 02:08:33.151875+13:45', NULL, '[]', '{}', '{}', 'expired', 2, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'This expired with no answer. Nothing was changed.', NULL);
INSERT INTO trueup.cards VALUES (4, 'open', 'dana', 'Approve a $12.00 refund?', '[{"kind": "approve", "action": "stripe.refund", "params": {"amount": 1200, "payment": "pi_open", "currency": "usd"}}]', false, NULL, '2026-12-26 03:59:33.945041+13:45', NULL, NULL, '[]', '{}', '{}', 'open', 1, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '', NULL);
INSERT INTO trueup.cards VALUES (2, 'recorded', 'dana', 'Renew the analytics subscription?', '[{"kind": "approve"}, {"kind": "reject"}]', false, NULL, '2026-12-26 03:59:33.933811+13:45', NULL, 'c2', '[]', '{}', '{}', 'recorded', 3, '{"kind": "reject", "value": null}', '2026-12-26 03:59:33.98191+13:45', false, NULL, NULL, NULL, '1 no, 2 yes', NULL, NULL, NULL, NULL, NULL, 'The answer (no) was recorded. Nothing else was changed.', NULL);
INSERT INTO trueup.cards VALUES (3, 'executed', 'dana', 'Approve a $12.00 refund?', '[{"kind": "approve", "action": "stripe.refund", "params": {"amount": 1200, "payment": "pi_executed", "currency": "usd"}}]', false, NULL, '2026-12-26 03:59:33.939557+13:45', NULL, 'c2', '[]', '{}', '{}', 'executed', 4, '{"kind": "approve", "value": null}', '2026-12-26 03:59:33.98191+13:45', false, NULL, NULL, NULL, '1 no, 2 yes', NULL, 8, NULL, NULL, NULL, 'The refund of $12.00 was issued. It can take several days to reach the account.', NULL);
INSERT INTO trueup.cards VALUES (5, 'withdrawn', 'dana', 'Renew the analytics subscription?', '[{"kind": "approve"}, {"kind": "reject"}]', false, NULL, '2026-12-26 03:59:34.092341+13:45', NULL, NULL, '[]', '{}', '{}', 'withdrawn', 2, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'withdrawn', NULL, 'This was withdrawn. Nothing was changed.', NULL);
INSERT INTO trueup.cards VALUES (6, 'declined', 'dana', 'Approve a $12.00 refund?', '[{"kind": "approve", "action": "stripe.refund", "params": {"amount": 1200, "payment": "pi_declined", "currency": "usd"}}]', false, NULL, '2026-12-26 03:59:34.101123+13:45', NULL, 'c2', '[]', '{}', '{}', 'failed', 4, '{"kind": "approve", "value": null}', '2026-12-26 03:59:34.104107+13:45', false, NULL, NULL, NULL, NULL, NULL, 9, NULL, 'declined', NULL, 'The refund of $12.00 failed: it was declined.', NULL);
INSERT INTO trueup.cards VALUES (7, 'excessive', 'dana', 'Approve a $200.00 refund?', '[{"kind": "approve", "action": "stripe.refund", "params": {"amount": 20000, "payment": "pi_excessive", "currency": "usd"}}]', false, NULL, '2026-12-26 03:59:34.159501+13:45', NULL, 'c2', '[]', '{}', '{}', 'refused', 4, '{"kind": "approve", "value": null}', '2026-12-26 03:59:34.16259+13:45', false, NULL, NULL, NULL, NULL, NULL, 10, NULL, 'exceeds_payment', NULL, 'The refund of $200.00 was not made: only $100.00 of the payment is left to refund. Nothing was sent.', NULL);
INSERT INTO trueup.cards VALUES (8, 'executing', 'dana', 'Approve a $12.00 refund?', '[{"kind": "approve", "action": "stripe.refund", "params": {"amount": 1200, "payment": "pi_executing", "currency": "usd"}}]', false, NULL, '2026-12-26 03:59:34.210136+13:45', NULL, 'c2', '[]', '{}', '{}', 'executing', 4, '{"kind": "approve", "value": null}', '2026-12-26 03:59:34.213923+13:45', false, NULL, NULL, NULL, NULL, NULL, 11, NULL, 'connection_lost', NULL, 'The refund of $12.00 is not confirmed yet. It may or may not have gone through, so please do not ask for it again. We are checking and will tell you.', NULL);
INSERT INTO trueup.cards VALUES (9, 'answered', 'dana', 'Approve a $12.00 refund?', '[{"kind": "approve", "action": "stripe.refund", "params": {"amount": 1200, "payment": "pi_answered", "currency": "usd"}}]', false, NULL, '2026-12-26 03:59:34.278636+13:45', NULL, 'c2', '[]', '{}', '{}', 'answered', 2, '{"kind": "approve", "value": null}', '2026-12-26 03:59:34.28371+13:45', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The answer (yes) is stored. Nothing has been changed yet.', '2026-12-26 03:59:34.28371+13:45');


INSERT INTO trueup.checkins VALUES (1, 'dana', 'c2', 'Europe/London', NULL, '[{"shown": {}, "number": 1, "card_id": 2, "proposal": null}, {"shown": {}, "number": 2, "card_id": 3, "proposal": null}, {"shown": {}, "number": 3, "card_id": 4, "proposal": null}]', 'Check-in K1: 3 decisions are waiting for you.

1. Renew the analytics subscription?
   Say "yes" to record your approval, or "no" to close this with no change.
2. Approve a $12.00 refund?
   Say "yes" to go ahead with the refund of $12.00, or "no" to close this with no change.
3. Approve a $12.00 refund?
   Say "yes" to go ahead with the refund of $12.00, or "no" to close this with no change.

Reply with each number and your answer. What you leave out stays open.', '2026-12-26 03:59:33.955073+13:45', NULL, NULL);


INSERT INTO trueup.deliveries VALUES ('down', 1, 'operation/1', 'skipped', 0, '2026-12-26 03:58:33.354952+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('down', 2, 'operation/1', 'skipped', 0, '2026-12-26 03:58:33.354952+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('down', 4, 'operation/2', 'skipped', 0, '2026-12-26 03:58:33.354952+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('down', 5, 'operation/2', 'skipped', 0, '2026-12-26 03:58:33.354952+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('down', 7, 'operation/3', 'skipped', 0, '2026-12-26 03:58:33.354952+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('down', 8, 'operation/3', 'skipped', 0, '2026-12-26 03:58:33.354952+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('down', 10, 'operation/4', 'skipped', 0, '2026-12-26 03:58:33.354952+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('down', 12, 'operation/5', 'skipped', 0, '2026-12-26 03:58:33.354952+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('down', 13, 'operation/5', 'skipped', 0, '2026-12-26 03:58:33.354952+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('down', 14, 'operation/5', 'skipped', 0, '2026-12-26 03:58:33.354952+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('down', 15, 'operation/6', 'skipped', 0, '2026-12-26 03:58:33.354952+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('down', 16, 'operation/6', 'skipped', 0, '2026-12-26 03:58:33.354952+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('down', 18, 'operation/7', 'skipped', 0, '2026-12-26 03:58:33.354952+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('down', 19, 'operation/7', 'skipped', 0, '2026-12-26 03:58:33.354952+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('down', 21, 'card/1', 'skipped', 0, '2026-12-26 03:58:33.354952+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('gone', 1, 'operation/1', 'dead', 1, '2026-12-26 03:58:33.49812+13:45', 'http_410');
INSERT INTO trueup.deliveries VALUES ('gone', 4, 'operation/2', 'dead', 1, '2026-12-26 03:58:33.49812+13:45', 'http_410');
INSERT INTO trueup.deliveries VALUES ('gone', 7, 'operation/3', 'dead', 1, '2026-12-26 03:58:33.49812+13:45', 'http_410');
INSERT INTO trueup.deliveries VALUES ('gone', 10, 'operation/4', 'dead', 1, '2026-12-26 03:58:33.49812+13:45', 'http_410');
INSERT INTO trueup.deliveries VALUES ('gone', 12, 'operation/5', 'dead', 1, '2026-12-26 03:58:33.49812+13:45', 'http_410');
INSERT INTO trueup.deliveries VALUES ('gone', 15, 'operation/6', 'dead', 1, '2026-12-26 03:58:33.49812+13:45', 'http_410');
INSERT INTO trueup.deliveries VALUES ('gone', 18, 'operation/7', 'dead', 1, '2026-12-26 03:58:33.49812+13:45', 'http_410');
INSERT INTO trueup.deliveries VALUES ('gone', 21, 'card/1', 'dead', 1, '2026-12-26 03:58:33.49812+13:45', 'http_410');
INSERT INTO trueup.deliveries VALUES ('taking', 1, 'operation/1', 'delivered', 1, '2026-12-26 03:58:33.579416+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('taking', 2, 'operation/1', 'delivered', 1, '2026-12-26 03:58:33.579416+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('taking', 3, 'operation/1', 'delivered', 1, '2026-12-26 03:58:33.579416+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('taking', 4, 'operation/2', 'delivered', 1, '2026-12-26 03:58:33.579416+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('taking', 5, 'operation/2', 'delivered', 1, '2026-12-26 03:58:33.579416+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('taking', 6, 'operation/2', 'delivered', 1, '2026-12-26 03:58:33.579416+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('taking', 7, 'operation/3', 'delivered', 1, '2026-12-26 03:58:33.579416+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('taking', 8, 'operation/3', 'delivered', 1, '2026-12-26 03:58:33.579416+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('taking', 9, 'operation/3', 'delivered', 1, '2026-12-26 03:58:33.579416+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('taking', 10, 'operation/4', 'delivered', 1, '2026-12-26 03:58:33.579416+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('taking', 11, 'operation/4', 'delivered', 1, '2026-12-26 03:58:33.579416+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('taking', 12, 'operation/5', 'delivered', 1, '2026-12-26 03:58:33.579416+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('taking', 13, 'operation/5', 'delivered', 1, '2026-12-26 03:58:33.579416+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('taking', 14, 'operation/5', 'delivered', 1, '2026-12-26 03:58:33.579416+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('taking', 15, 'operation/6', 'delivered', 1, '2026-12-26 03:58:33.579416+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('taking', 16, 'operation/6', 'delivered', 1, '2026-12-26 03:58:33.579416+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('taking', 17, 'operation/6', 'delivered', 1, '2026-12-26 03:58:33.579416+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('taking', 18, 'operation/7', 'delivered', 1, '2026-12-26 03:58:33.579416+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('taking', 19, 'operation/7', 'delivered', 1, '2026-12-26 03:58:33.579416+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('taking', 20, 'operation/7', 'delivered', 1, '2026-12-26 03:58:33.579416+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('taking', 21, 'card/1', 'delivered', 1, '2026-12-26 03:58:33.579416+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('taking', 22, 'card/1', 'delivered', 1, '2026-12-26 03:58:33.579416+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('gone', 2, 'operation/1', 'dead', 1, '2026-12-26 03:58:33.587041+13:45', 'http_410');
INSERT INTO trueup.deliveries VALUES ('gone', 5, 'operation/2', 'dead', 1, '2026-12-26 03:58:33.587041+13:45', 'http_410');
INSERT INTO trueup.deliveries VALUES ('gone', 8, 'operation/3', 'dead', 1, '2026-12-26 03:58:33.587041+13:45', 'http_410');
INSERT INTO trueup.deliveries VALUES ('gone', 11, 'operation/4', 'dead', 1, '2026-12-26 03:58:33.587041+13:45', 'http_410');
INSERT INTO trueup.deliveries VALUES ('gone', 13, 'operation/5', 'dead', 1, '2026-12-26 03:58:33.587041+13:45', 'http_410');
INSERT INTO trueup.deliveries VALUES ('gone', 16, 'operation/6', 'dead', 1, '2026-12-26 03:58:33.587041+13:45', 'http_410');
INSERT INTO trueup.deliveries VALUES ('gone', 19, 'operation/7', 'dead', 1, '2026-12-26 03:58:33.587041+13:45', 'http_410');
INSERT INTO trueup.deliveries VALUES ('gone', 22, 'card/1', 'dead', 1, '2026-12-26 03:58:33.587041+13:45', 'http_410');
INSERT INTO trueup.deliveries VALUES ('gone', 3, 'operation/1', 'dead', 1, '2026-12-26 03:58:33.620597+13:45', 'http_410');
INSERT INTO trueup.deliveries VALUES ('gone', 6, 'operation/2', 'dead', 1, '2026-12-26 03:58:33.620597+13:45', 'http_410');
INSERT INTO trueup.deliveries VALUES ('gone', 9, 'operation/3', 'dead', 1, '2026-12-26 03:58:33.620597+13:45', 'http_410');
INSERT INTO trueup.deliveries VALUES ('gone', 14, 'operation/5', 'dead', 1, '2026-12-26 03:58:33.620597+13:45', 'http_410');
INSERT INTO trueup.deliveries VALUES ('gone', 17, 'operation/6', 'dead', 1, '2026-12-26 03:58:33.620597+13:45', 'http_410');
INSERT INTO trueup.deliveries VALUES ('gone', 20, 'operation/7', 'dead', 1, '2026-12-26 03:58:33.620597+13:45', 'http_410');
INSERT INTO trueup.deliveries VALUES ('gone', 23, 'operation/5', 'dead', 1, '2026-12-26 03:58:33.639916+13:45', 'http_410');
INSERT INTO trueup.deliveries VALUES ('gone', 24, 'operation/6', 'dead', 1, '2026-12-26 03:58:33.639916+13:45', 'http_410');
INSERT INTO trueup.deliveries VALUES ('gone', 25, 'operation/7', 'dead', 1, '2026-12-26 03:58:33.639916+13:45', 'http_410');
INSERT INTO trueup.deliveries VALUES ('gone', 26, 'operation/7', 'dead', 1, '2026-12-26 03:58:33.664714+13:45', 'http_410');
INSERT INTO trueup.deliveries VALUES ('down', 22, 'card/1', 'due', 2, '2026-12-26 03:59:36.074262+13:45', 'http_500');
INSERT INTO trueup.deliveries VALUES ('down', 11, 'operation/4', 'due', 2, '2026-12-26 03:59:35.878999+13:45', 'http_500');
INSERT INTO trueup.deliveries VALUES ('down', 25, 'operation/7', 'due', 0, '2026-12-26 03:59:35.945804+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('down', 26, 'operation/7', 'due', 0, '2026-12-26 03:59:35.945804+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('down', 20, 'operation/7', 'due', 2, '2026-12-26 03:59:35.945804+13:45', 'http_500');
INSERT INTO trueup.deliveries VALUES ('down', 3, 'operation/1', 'due', 2, '2026-12-26 03:59:35.972527+13:45', 'http_500');
INSERT INTO trueup.deliveries VALUES ('down', 23, 'operation/5', 'due', 2, '2026-12-26 03:59:35.941722+13:45', 'http_500');
INSERT INTO trueup.deliveries VALUES ('down', 24, 'operation/6', 'due', 0, '2026-12-26 03:59:36.164664+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('down', 17, 'operation/6', 'due', 2, '2026-12-26 03:59:36.164664+13:45', 'http_500');
INSERT INTO trueup.deliveries VALUES ('taking', 23, 'operation/5', 'delivered', 1, '2026-12-26 03:58:33.579416+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('taking', 24, 'operation/6', 'delivered', 1, '2026-12-26 03:58:33.579416+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('taking', 25, 'operation/7', 'delivered', 1, '2026-12-26 03:58:33.579416+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('taking', 26, 'operation/7', 'delivered', 1, '2026-12-26 03:58:33.579416+13:45', NULL);
INSERT INTO trueup.deliveries VALUES ('down', 9, 'operation/3', 'due', 2, '2026-12-26 03:59:36.079133+13:45', 'http_500');
INSERT INTO trueup.deliveries VALUES ('down', 6, 'operation/2', 'due', 2, '2026-12-26 03:59:35.968278+13:45', 'http_500');


INSERT INTO trueup.events VALUES (1, '92665ede-d8c7-4956-9b22-5d295190fe67', 1, 'operation/1', 1, 'trueup.operation.requested', 'done', '2026-12-26 01:58:32.877803+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"bot","receipt":{"key":"done","action":"stripe.refund","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The refund of $12.00 is queued. Nothing has been sent yet.","requested":{"payment":"pi_done","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"notify":false,"inline":false,"corrects":null}');
INSERT INTO trueup.events VALUES (2, '7f89e9a5-c058-47c3-baa1-0006a1292284', 2, 'operation/1', 2, 'trueup.operation.submitting', 'done', '2026-12-26 01:58:32.916282+13:45', '{"conversation":"c1","also_tell":[],"revision":2,"from":"requested","to":"submitting","by":"bot","receipt":{"key":"done","action":"stripe.refund","state":"submitting","outcome":"unconfirmed","reference":null,"url":null,"text":"The refund of $12.00 is being sent and is not confirmed yet.","requested":{"payment":"pi_done","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":2},"notify":false,"inline":false,"corrects":null}');
INSERT INTO trueup.events VALUES (3, 'dfebe2c3-83ab-4e88-8c7c-83e1f4237e1b', 3, 'operation/1', 3, 'trueup.operation.succeeded', 'done', '2026-12-26 01:58:32.947191+13:45', '{"conversation":"c1","also_tell":[],"revision":3,"from":"submitting","to":"succeeded","by":"bot","receipt":{"key":"done","action":"stripe.refund","state":"succeeded","outcome":"done","reference":"re_1","url":null,"text":"The refund of $12.00 was issued. It can take several days to reach the account.","requested":{"payment":"pi_done","amount":1200,"currency":"usd"},"confirmed":{"payment":"pi_done","amount":1200,"currency":"usd"},"before":null,"after":null,"reason":null,"stuck":null,"revision":3},"notify":true,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (4, 'ee813b9e-9b48-4e31-8258-7702895de76e', 4, 'operation/2', 1, 'trueup.operation.requested', 'partial', '2026-12-26 01:58:32.967912+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"bot","receipt":{"key":"partial","action":"stripe.refund","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The refund of $12.00 is queued. Nothing has been sent yet.","requested":{"payment":"pi_partial","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"notify":false,"inline":false,"corrects":null}');
INSERT INTO trueup.events VALUES (5, '34f2c533-bfdf-481d-adfd-ddcf5fef6338', 5, 'operation/2', 2, 'trueup.operation.submitting', 'partial', '2026-12-26 01:58:32.981799+13:45', '{"conversation":"c1","also_tell":[],"revision":2,"from":"requested","to":"submitting","by":"bot","receipt":{"key":"partial","action":"stripe.refund","state":"submitting","outcome":"unconfirmed","reference":null,"url":null,"text":"The refund of $12.00 is being sent and is not confirmed yet.","requested":{"payment":"pi_partial","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":2},"notify":false,"inline":false,"corrects":null}');
INSERT INTO trueup.events VALUES (6, '900a06a9-ca44-476d-9530-ad6868c99731', 6, 'operation/2', 3, 'trueup.operation.succeeded', 'partial', '2026-12-26 01:58:32.994652+13:45', '{"conversation":"c1","also_tell":[],"revision":3,"from":"submitting","to":"succeeded","by":"bot","receipt":{"key":"partial","action":"stripe.refund","state":"succeeded","outcome":"partial","reference":"re_2","url":null,"text":"Only $4.80 of the $12.00 refund was issued. The other $7.20 was not.","requested":{"payment":"pi_partial","amount":1200,"currency":"usd"},"confirmed":{"payment":"pi_partial","amount":480,"currency":"usd"},"before":null,"after":null,"reason":null,"stuck":null,"revision":3},"notify":true,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (7, 'b72a537a-48d3-41cc-a72a-3bdd72bd9d73', 7, 'operation/3', 1, 'trueup.operation.requested', 'failed', '2026-12-26 01:58:33.003368+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"bot","receipt":{"key":"failed","action":"stripe.refund","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The refund of $12.00 is queued. Nothing has been sent yet.","requested":{"payment":"pi_failed","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"notify":false,"inline":false,"corrects":null}');
INSERT INTO trueup.events VALUES (8, 'f4eb092e-aa5c-4f22-bfb9-9c5b56d0f3e2', 8, 'operation/3', 2, 'trueup.operation.submitting', 'failed', '2026-12-26 01:58:33.013771+13:45', '{"conversation":"c1","also_tell":[],"revision":2,"from":"requested","to":"submitting","by":"bot","receipt":{"key":"failed","action":"stripe.refund","state":"submitting","outcome":"unconfirmed","reference":null,"url":null,"text":"The refund of $12.00 is being sent and is not confirmed yet.","requested":{"payment":"pi_failed","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":2},"notify":false,"inline":false,"corrects":null}');
INSERT INTO trueup.events VALUES (9, '8b437a34-d09f-4fb0-8c91-100e58e88c60', 9, 'operation/3', 3, 'trueup.operation.failed', 'failed', '2026-12-26 01:58:33.022329+13:45', '{"conversation":"c1","also_tell":[],"revision":3,"from":"submitting","to":"failed","by":"bot","receipt":{"key":"failed","action":"stripe.refund","state":"failed","outcome":"failed","reference":"re_3","url":null,"text":"The refund of $12.00 failed: it was declined.","requested":{"payment":"pi_failed","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":"declined","stuck":null,"revision":3},"notify":true,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (10, '85b3aa26-47cd-4563-b88e-740dfad9ca25', 10, 'operation/4', 1, 'trueup.operation.requested', 'refused', '2026-12-26 01:58:33.034643+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"bot","receipt":{"key":"refused","action":"stripe.refund","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The refund of $200.00 is queued. Nothing has been sent yet.","requested":{"payment":"pi_refused","amount":20000,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"notify":false,"inline":false,"corrects":null}');
INSERT INTO trueup.events VALUES (11, '5dc53f3d-a6b7-4609-af9e-f15a12b18566', 11, 'operation/4', 2, 'trueup.operation.failed', 'refused', '2026-12-26 01:58:33.043704+13:45', '{"conversation":"c1","also_tell":[],"revision":2,"from":"requested","to":"failed","by":"bot","receipt":{"key":"refused","action":"stripe.refund","state":"failed","outcome":"refused","reference":null,"url":null,"text":"The refund of $200.00 was not made: only $100.00 of the payment is left to refund. Nothing was sent.","requested":{"payment":"pi_refused","amount":20000,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":"exceeds_payment","stuck":null,"revision":2},"notify":true,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (12, '7e9f549d-6b91-43c3-92d1-53b669ebb7f2', 12, 'operation/5', 1, 'trueup.operation.requested', 'found', '2026-12-26 01:58:33.055482+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"bot","receipt":{"key":"found","action":"stripe.refund","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The refund of $12.00 is queued. Nothing has been sent yet.","requested":{"payment":"pi_found","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"notify":false,"inline":false,"corrects":null}');
INSERT INTO trueup.events VALUES (13, '6feefe6b-23c4-474d-9d72-637824b92b67', 13, 'operation/5', 2, 'trueup.operation.submitting', 'found', '2026-12-26 01:58:33.064626+13:45', '{"conversation":"c1","also_tell":[],"revision":2,"from":"requested","to":"submitting","by":"bot","receipt":{"key":"found","action":"stripe.refund","state":"submitting","outcome":"unconfirmed","reference":null,"url":null,"text":"The refund of $12.00 is being sent and is not confirmed yet.","requested":{"payment":"pi_found","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":2},"notify":false,"inline":false,"corrects":null}');
INSERT INTO trueup.events VALUES (14, '5a0a7955-1e3e-48d5-bfce-fe8224cba1df', 14, 'operation/5', 3, 'trueup.operation.unknown', 'found', '2026-12-26 01:58:33.073099+13:45', '{"conversation":"c1","also_tell":[],"revision":3,"from":"submitting","to":"unknown","by":"bot","receipt":{"key":"found","action":"stripe.refund","state":"unknown","outcome":"unconfirmed","reference":null,"url":null,"text":"The refund of $12.00 is not confirmed yet. It may or may not have gone through, so please do not ask for it again. We are checking and will tell you.","requested":{"payment":"pi_found","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":"connection_lost","stuck":null,"revision":3},"notify":true,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (15, '94203c0c-1dcd-41ec-b1b5-1ce19677a158', 15, 'operation/6', 1, 'trueup.operation.requested', 'stuck', '2026-12-26 01:58:33.082659+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"bot","receipt":{"key":"stuck","action":"stripe.refund","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The refund of $12.00 is queued. Nothing has been sent yet.","requested":{"payment":"pi_stuck","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"notify":false,"inline":false,"corrects":null}');
INSERT INTO trueup.events VALUES (16, '47b0a26c-0335-45a0-8e37-c2e4898335ff', 16, 'operation/6', 2, 'trueup.operation.submitting', 'stuck', '2026-12-26 01:58:33.093224+13:45', '{"conversation":"c1","also_tell":[],"revision":2,"from":"requested","to":"submitting","by":"bot","receipt":{"key":"stuck","action":"stripe.refund","state":"submitting","outcome":"unconfirmed","reference":null,"url":null,"text":"The refund of $12.00 is being sent and is not confirmed yet.","requested":{"payment":"pi_stuck","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":2},"notify":false,"inline":false,"corrects":null}');
INSERT INTO trueup.events VALUES (17, '3a57fb39-9cf5-46ca-a121-a0d63eea8558', 17, 'operation/6', 3, 'trueup.operation.unknown', 'stuck', '2026-12-26 01:58:33.102234+13:45', '{"conversation":"c1","also_tell":[],"revision":3,"from":"submitting","to":"unknown","by":"bot","receipt":{"key":"stuck","action":"stripe.refund","state":"unknown","outcome":"unconfirmed","reference":null,"url":null,"text":"The refund of $12.00 is not confirmed yet. It may or may not have gone through, so please do not ask for it again. We are checking and will tell you.","requested":{"payment":"pi_stuck","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":"connection_lost","stuck":null,"revision":3},"notify":true,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (18, 'bfb34af6-f22d-42c5-ad96-101a1b8f3fe0', 18, 'operation/7', 1, 'trueup.operation.requested', 'reversed', '2026-12-26 01:58:33.108069+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"bot","receipt":{"key":"reversed","action":"stripe.refund","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The refund of $12.00 is queued. Nothing has been sent yet.","requested":{"payment":"pi_reversed","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"notify":false,"inline":false,"corrects":null}');
INSERT INTO trueup.events VALUES (19, '22966f8f-2ab4-4b24-954b-a2131f478b63', 19, 'operation/7', 2, 'trueup.operation.submitting', 'reversed', '2026-12-26 01:58:33.117565+13:45', '{"conversation":"c1","also_tell":[],"revision":2,"from":"requested","to":"submitting","by":"bot","receipt":{"key":"reversed","action":"stripe.refund","state":"submitting","outcome":"unconfirmed","reference":null,"url":null,"text":"The refund of $12.00 is being sent and is not confirmed yet.","requested":{"payment":"pi_reversed","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":2},"notify":false,"inline":false,"corrects":null}');
INSERT INTO trueup.events VALUES (20, '95f3b726-4c93-4d17-b08f-b9346db2ab99', 20, 'operation/7', 3, 'trueup.operation.succeeded', 'reversed', '2026-12-26 01:58:33.128301+13:45', '{"conversation":"c1","also_tell":[],"revision":3,"from":"submitting","to":"succeeded","by":"bot","receipt":{"key":"reversed","action":"stripe.refund","state":"succeeded","outcome":"done","reference":"re_5","url":null,"text":"The refund of $12.00 was issued. It can take several days to reach the account.","requested":{"payment":"pi_reversed","amount":1200,"currency":"usd"},"confirmed":{"payment":"pi_reversed","amount":1200,"currency":"usd"},"before":null,"after":null,"reason":null,"stuck":null,"revision":3},"notify":true,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (21, '038fc7aa-cd26-444a-b4a4-9862a36881f3', 21, 'card/1', 1, 'trueup.card.open', 'expired', '2026-12-26 01:58:33.151875+13:45', '{"conversation":null,"also_tell":[],"revision":1,"from":null,"to":"open","by":"bot","receipt":{"key":"expired","decider":"dana","question":"Renew the analytics subscription?","options":[{"kind":"approve","action":null,"params":{},"label":null,"people":{}},{"kind":"reject","action":null,"params":{},"label":null,"people":{}}],"state":"open","text":"Renew the analytics subscription?","answer":null,"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":null,"replaced_by":null,"reason":null,"stuck":null,"revision":1},"notify":false,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (22, '818ab38c-79fa-4352-974e-afdde7b2ae27', 22, 'card/1', 2, 'trueup.card.expired', 'expired', '2026-12-26 03:58:33.194498+13:45', '{"conversation":null,"also_tell":[],"revision":2,"from":"open","to":"expired","by":"worker","receipt":{"key":"expired","decider":"dana","question":"Renew the analytics subscription?","options":[{"kind":"approve","action":null,"params":{},"label":null,"people":{}},{"kind":"reject","action":null,"params":{},"label":null,"people":{}}],"state":"expired","text":"Renew the analytics subscription? — This expired with no answer. Nothing was changed.","answer":null,"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":null,"replaced_by":null,"reason":null,"stuck":null,"revision":2},"notify":true,"inline":false,"corrects":null}');
INSERT INTO trueup.events VALUES (23, '851f71d2-2818-4654-88a0-ce133c566426', 23, 'operation/5', 4, 'trueup.operation.succeeded', 'found', '2026-12-26 03:58:33.300663+13:45', '{"conversation":"c1","also_tell":[],"revision":4,"from":"unknown","to":"succeeded","by":"worker","receipt":{"key":"found","action":"stripe.refund","state":"succeeded","outcome":"done","reference":"re_4","url":null,"text":"The refund of $12.00 was issued. It can take several days to reach the account.","requested":{"amount":1200,"payment":"pi_found","currency":"usd"},"confirmed":{"payment":"pi_found","amount":1200,"currency":"usd"},"before":null,"after":null,"reason":null,"stuck":null,"revision":4},"notify":true,"inline":false,"corrects":null}');
INSERT INTO trueup.events VALUES (24, 'd2f42a4b-07d4-49fa-aff0-06be3f12e418', 24, 'operation/6', NULL, 'trueup.notice.stuck', 'stuck', '2026-12-26 03:58:33.300663+13:45', '{"conversation":"c1","also_tell":[],"revision":3,"from":"unknown","to":"unknown","by":"worker","receipt":{"key":"stuck","action":"stripe.refund","state":"unknown","outcome":"unconfirmed","reference":null,"url":null,"text":"The refund of $12.00 is not confirmed yet. It may or may not have gone through, so please do not ask for it again. We are checking and will tell you.","requested":{"amount":1200,"payment":"pi_stuck","currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":"connection_lost","stuck":"not_found","revision":3},"notify":false,"inline":false,"corrects":null}');
INSERT INTO trueup.events VALUES (25, '9233d07b-7be4-4d3d-a863-0f7e8cfa5402', 25, 'operation/7', 4, 'trueup.operation.failed', 'reversed', '2026-12-26 03:58:33.300663+13:45', '{"conversation":"c1","also_tell":[],"revision":4,"from":"succeeded","to":"failed","by":"worker","receipt":{"key":"reversed","action":"stripe.refund","state":"failed","outcome":"reversed","reference":"re_5","url":null,"text":"Correction: we told you earlier that the refund of $12.00 had gone through. It has since failed: the card has expired or was cancelled.","requested":{"amount":1200,"payment":"pi_reversed","currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":"expired_or_canceled_card","stuck":"contradicted","revision":4},"notify":true,"inline":false,"corrects":3}');
INSERT INTO trueup.events VALUES (26, '0d8b4626-dade-48d7-8181-be29c1a594ee', 26, 'operation/7', NULL, 'trueup.notice.stuck', 'reversed', '2026-12-26 03:58:33.300663+13:45', '{"conversation":"c1","also_tell":[],"revision":4,"from":"failed","to":"failed","by":"worker","receipt":{"key":"reversed","action":"stripe.refund","state":"failed","outcome":"reversed","reference":"re_5","url":null,"text":"Correction: we told you earlier that the refund of $12.00 had gone through. It has since failed: the card has expired or was cancelled.","requested":{"amount":1200,"payment":"pi_reversed","currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":"expired_or_canceled_card","stuck":"contradicted","revision":4},"notify":false,"inline":false,"corrects":null}');
INSERT INTO trueup.events VALUES (27, '9d181000-536c-455c-bd88-631f6b897099', 27, 'card/2', 1, 'trueup.card.open', 'recorded', '2026-12-26 03:59:33.933811+13:45', '{"conversation":null,"also_tell":[],"revision":1,"from":null,"to":"open","by":"bot","receipt":{"key":"recorded","decider":"dana","question":"Renew the analytics subscription?","options":[{"kind":"approve","action":null,"params":{},"label":null,"people":{}},{"kind":"reject","action":null,"params":{},"label":null,"people":{}}],"state":"open","text":"Renew the analytics subscription?","answer":null,"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":null,"replaced_by":null,"reason":null,"stuck":null,"revision":1},"notify":false,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (33, '384af7da-8992-4522-9ca1-e52269e260be', 33, 'operation/8', 1, 'trueup.operation.requested', 'card:executed', '2026-12-26 03:59:34.000378+13:45', '{"conversation":"c2","also_tell":[],"revision":1,"from":null,"to":"requested","by":"dana","receipt":{"key":"card:executed","action":"stripe.refund","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The refund of $12.00 is queued. Nothing has been sent yet.","requested":{"payment":"pi_executed","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"notify":false,"inline":false,"corrects":null}');
INSERT INTO trueup.events VALUES (38, 'a03efaa5-6593-426f-8da9-4174e47c243f', 38, 'card/5', 1, 'trueup.card.open', 'withdrawn', '2026-12-26 03:59:34.092341+13:45', '{"conversation":null,"also_tell":[],"revision":1,"from":null,"to":"open","by":"bot","receipt":{"key":"withdrawn","decider":"dana","question":"Renew the analytics subscription?","options":[{"kind":"approve","action":null,"params":{},"label":null,"people":{}},{"kind":"reject","action":null,"params":{},"label":null,"people":{}}],"state":"open","text":"Renew the analytics subscription?","answer":null,"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":null,"replaced_by":null,"reason":null,"stuck":null,"revision":1},"notify":false,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (34, '3ad42eb0-2981-4990-96b6-0c86b1d9de14', 34, 'card/3', 3, 'trueup.card.executing', 'executed', '2026-12-26 03:59:34.000378+13:45', '{"conversation":"c2","also_tell":[],"revision":3,"from":"answered","to":"executing","by":"dana","receipt":{"key":"executed","decider":"dana","question":"Approve a $12.00 refund?","options":[{"kind":"approve","action":"stripe.refund","params":{"amount":1200,"payment":"pi_executed","currency":"usd"},"label":null,"people":{}}],"state":"executing","text":"Approve a $12.00 refund? — The refund of $12.00 is queued. Nothing has been sent yet.","answer":{"kind":"approve","value":null},"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":{"key":"card:executed","action":"stripe.refund","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The refund of $12.00 is queued. Nothing has been sent yet.","requested":{"amount":1200,"payment":"pi_executed","currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"replaced_by":null,"reason":null,"stuck":null,"revision":3},"notify":false,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (35, '8519f013-8f64-46d9-9079-a795fadafacf', 35, 'operation/8', 2, 'trueup.operation.submitting', 'card:executed', '2026-12-26 03:59:34.043901+13:45', '{"conversation":"c2","also_tell":[],"revision":2,"from":"requested","to":"submitting","by":"dana","receipt":{"key":"card:executed","action":"stripe.refund","state":"submitting","outcome":"unconfirmed","reference":null,"url":null,"text":"The refund of $12.00 is being sent and is not confirmed yet.","requested":{"amount":1200,"payment":"pi_executed","currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":2},"notify":false,"inline":false,"corrects":null}');
INSERT INTO trueup.events VALUES (28, 'eca38180-d2dc-4440-8133-84c56f14c319', 28, 'card/3', 1, 'trueup.card.open', 'executed', '2026-12-26 03:59:33.939557+13:45', '{"conversation":null,"also_tell":[],"revision":1,"from":null,"to":"open","by":"bot","receipt":{"key":"executed","decider":"dana","question":"Approve a $12.00 refund?","options":[{"kind":"approve","action":"stripe.refund","params":{"payment":"pi_executed","amount":1200,"currency":"usd"},"label":null,"people":{}}],"state":"open","text":"Approve a $12.00 refund?","answer":null,"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":null,"replaced_by":null,"reason":null,"stuck":null,"revision":1},"notify":false,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (29, '2bca25d4-225a-4d41-896f-4524422bfded', 29, 'card/4', 1, 'trueup.card.open', 'open', '2026-12-26 03:59:33.945041+13:45', '{"conversation":null,"also_tell":[],"revision":1,"from":null,"to":"open","by":"bot","receipt":{"key":"open","decider":"dana","question":"Approve a $12.00 refund?","options":[{"kind":"approve","action":"stripe.refund","params":{"payment":"pi_open","amount":1200,"currency":"usd"},"label":null,"people":{}}],"state":"open","text":"Approve a $12.00 refund?","answer":null,"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":null,"replaced_by":null,"reason":null,"stuck":null,"revision":1},"notify":false,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (30, '33f3ebab-32c3-44f4-901b-736906c7ffa4', 30, 'card/2', 2, 'trueup.card.answered', 'recorded', '2026-12-26 03:59:33.98191+13:45', '{"conversation":"c2","also_tell":[],"revision":2,"from":"open","to":"answered","by":"dana","receipt":{"key":"recorded","decider":"dana","question":"Renew the analytics subscription?","options":[{"kind":"approve","action":null,"params":{},"label":null,"people":{}},{"kind":"reject","action":null,"params":{},"label":null,"people":{}}],"state":"answered","text":"Renew the analytics subscription? — The answer (no) is stored. Nothing has been changed yet.","answer":{"kind":"reject","value":null},"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":null,"replaced_by":null,"reason":null,"stuck":null,"revision":2},"notify":false,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (31, '97e4bbcc-dd44-4c1f-9421-cf31af8938c1', 31, 'card/3', 2, 'trueup.card.answered', 'executed', '2026-12-26 03:59:33.98191+13:45', '{"conversation":"c2","also_tell":[],"revision":2,"from":"open","to":"answered","by":"dana","receipt":{"key":"executed","decider":"dana","question":"Approve a $12.00 refund?","options":[{"kind":"approve","action":"stripe.refund","params":{"amount":1200,"payment":"pi_executed","currency":"usd"},"label":null,"people":{}}],"state":"answered","text":"Approve a $12.00 refund? — The answer (yes) is stored. Nothing has been changed yet.","answer":{"kind":"approve","value":null},"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":null,"replaced_by":null,"reason":null,"stuck":null,"revision":2},"notify":false,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (32, 'cf4dd2be-afd3-4a81-8f5f-61e7ee6e6590', 32, 'card/2', 3, 'trueup.card.recorded', 'recorded', '2026-12-26 03:59:34.000548+13:45', '{"conversation":"c2","also_tell":[],"revision":3,"from":"answered","to":"recorded","by":"dana","receipt":{"key":"recorded","decider":"dana","question":"Renew the analytics subscription?","options":[{"kind":"approve","action":null,"params":{},"label":null,"people":{}},{"kind":"reject","action":null,"params":{},"label":null,"people":{}}],"state":"recorded","text":"Renew the analytics subscription? — The answer (no) was recorded. Nothing else was changed.","answer":{"kind":"reject","value":null},"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":null,"replaced_by":null,"reason":null,"stuck":null,"revision":3},"notify":true,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (36, '3e35a9ff-24ed-44c1-b863-81cc8674b35f', 36, 'operation/8', 3, 'trueup.operation.succeeded', 'card:executed', '2026-12-26 03:59:34.05536+13:45', '{"conversation":"c2","also_tell":[],"revision":3,"from":"submitting","to":"succeeded","by":"dana","receipt":{"key":"card:executed","action":"stripe.refund","state":"succeeded","outcome":"done","reference":"re_6","url":null,"text":"The refund of $12.00 was issued. It can take several days to reach the account.","requested":{"amount":1200,"payment":"pi_executed","currency":"usd"},"confirmed":{"payment":"pi_executed","amount":1200,"currency":"usd"},"before":null,"after":null,"reason":null,"stuck":null,"revision":3},"notify":true,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (37, '0f342e43-1687-45f6-9859-a6f1fa233ca6', 37, 'card/3', 4, 'trueup.card.executed', 'executed', '2026-12-26 03:59:34.063616+13:45', '{"conversation":"c2","also_tell":[],"revision":4,"from":"executing","to":"executed","by":"dana","receipt":{"key":"executed","decider":"dana","question":"Approve a $12.00 refund?","options":[{"kind":"approve","action":"stripe.refund","params":{"amount":1200,"payment":"pi_executed","currency":"usd"},"label":null,"people":{}}],"state":"executed","text":"Approve a $12.00 refund? — The refund of $12.00 was issued. It can take several days to reach the account.","answer":{"kind":"approve","value":null},"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":{"key":"card:executed","action":"stripe.refund","state":"succeeded","outcome":"done","reference":"re_6","url":null,"text":"The refund of $12.00 was issued. It can take several days to reach the account.","requested":{"amount":1200,"payment":"pi_executed","currency":"usd"},"confirmed":{"amount":1200,"payment":"pi_executed","currency":"usd"},"before":null,"after":null,"reason":null,"stuck":null,"revision":3},"replaced_by":null,"reason":null,"stuck":null,"revision":4},"notify":false,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (39, '9af64744-a9c7-4e78-bf2b-7f7e8a3161a5', 39, 'card/5', 2, 'trueup.card.withdrawn', 'withdrawn', '2026-12-26 03:59:34.095387+13:45', '{"conversation":null,"also_tell":[],"revision":2,"from":"open","to":"withdrawn","by":"bot","receipt":{"key":"withdrawn","decider":"dana","question":"Renew the analytics subscription?","options":[{"kind":"approve","action":null,"params":{},"label":null,"people":{}},{"kind":"reject","action":null,"params":{},"label":null,"people":{}}],"state":"withdrawn","text":"Renew the analytics subscription? — This was withdrawn. Nothing was changed.","answer":null,"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":null,"replaced_by":null,"reason":"withdrawn","stuck":null,"revision":2},"notify":false,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (40, '7c8ec45e-e0cb-4835-8dd0-f49cb5c3b61a', 40, 'card/6', 1, 'trueup.card.open', 'declined', '2026-12-26 03:59:34.101123+13:45', '{"conversation":null,"also_tell":[],"revision":1,"from":null,"to":"open","by":"bot","receipt":{"key":"declined","decider":"dana","question":"Approve a $12.00 refund?","options":[{"kind":"approve","action":"stripe.refund","params":{"payment":"pi_declined","amount":1200,"currency":"usd"},"label":null,"people":{}}],"state":"open","text":"Approve a $12.00 refund?","answer":null,"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":null,"replaced_by":null,"reason":null,"stuck":null,"revision":1},"notify":false,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (41, 'c068f616-cbd4-403f-b322-10944ac059d8', 41, 'card/6', 2, 'trueup.card.answered', 'declined', '2026-12-26 03:59:34.104107+13:45', '{"conversation":"c2","also_tell":[],"revision":2,"from":"open","to":"answered","by":"dana","receipt":{"key":"declined","decider":"dana","question":"Approve a $12.00 refund?","options":[{"kind":"approve","action":"stripe.refund","params":{"amount":1200,"payment":"pi_declined","currency":"usd"},"label":null,"people":{}}],"state":"answered","text":"Approve a $12.00 refund? — The answer (yes) is stored. Nothing has been changed yet.","answer":{"kind":"approve","value":null},"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":null,"replaced_by":null,"reason":null,"stuck":null,"revision":2},"notify":false,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (42, '68939c2e-d616-44d7-83ca-3ea01b689225', 42, 'operation/9', 1, 'trueup.operation.requested', 'card:declined', '2026-12-26 03:59:34.109759+13:45', '{"conversation":"c2","also_tell":[],"revision":1,"from":null,"to":"requested","by":"dana","receipt":{"key":"card:declined","action":"stripe.refund","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The refund of $12.00 is queued. Nothing has been sent yet.","requested":{"payment":"pi_declined","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"notify":false,"inline":false,"corrects":null}');
INSERT INTO trueup.events VALUES (43, '2dbf5586-3a06-4409-8947-e477c90eef93', 43, 'card/6', 3, 'trueup.card.executing', 'declined', '2026-12-26 03:59:34.109759+13:45', '{"conversation":"c2","also_tell":[],"revision":3,"from":"answered","to":"executing","by":"dana","receipt":{"key":"declined","decider":"dana","question":"Approve a $12.00 refund?","options":[{"kind":"approve","action":"stripe.refund","params":{"amount":1200,"payment":"pi_declined","currency":"usd"},"label":null,"people":{}}],"state":"executing","text":"Approve a $12.00 refund? — The refund of $12.00 is queued. Nothing has been sent yet.","answer":{"kind":"approve","value":null},"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":{"key":"card:declined","action":"stripe.refund","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The refund of $12.00 is queued. Nothing has been sent yet.","requested":{"amount":1200,"payment":"pi_declined","currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"replaced_by":null,"reason":null,"stuck":null,"revision":3},"notify":false,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (44, 'fede05cd-0c98-4de1-911c-881df9b307fd', 44, 'operation/9', 2, 'trueup.operation.submitting', 'card:declined', '2026-12-26 03:59:34.130316+13:45', '{"conversation":"c2","also_tell":[],"revision":2,"from":"requested","to":"submitting","by":"dana","receipt":{"key":"card:declined","action":"stripe.refund","state":"submitting","outcome":"unconfirmed","reference":null,"url":null,"text":"The refund of $12.00 is being sent and is not confirmed yet.","requested":{"amount":1200,"payment":"pi_declined","currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":2},"notify":false,"inline":false,"corrects":null}');
INSERT INTO trueup.events VALUES (45, 'f208bba4-2ab3-42d9-b011-1a8e07a5c408', 45, 'operation/9', 3, 'trueup.operation.failed', 'card:declined', '2026-12-26 03:59:34.139127+13:45', '{"conversation":"c2","also_tell":[],"revision":3,"from":"submitting","to":"failed","by":"dana","receipt":{"key":"card:declined","action":"stripe.refund","state":"failed","outcome":"failed","reference":"re_7","url":null,"text":"The refund of $12.00 failed: it was declined.","requested":{"amount":1200,"payment":"pi_declined","currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":"declined","stuck":null,"revision":3},"notify":true,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (46, 'e3f72405-0f53-4e7c-b606-88fff375edbc', 46, 'card/6', 4, 'trueup.card.failed', 'declined', '2026-12-26 03:59:34.146073+13:45', '{"conversation":"c2","also_tell":[],"revision":4,"from":"executing","to":"failed","by":"dana","receipt":{"key":"declined","decider":"dana","question":"Approve a $12.00 refund?","options":[{"kind":"approve","action":"stripe.refund","params":{"amount":1200,"payment":"pi_declined","currency":"usd"},"label":null,"people":{}}],"state":"failed","text":"Approve a $12.00 refund? — The refund of $12.00 failed: it was declined.","answer":{"kind":"approve","value":null},"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":{"key":"card:declined","action":"stripe.refund","state":"failed","outcome":"failed","reference":"re_7","url":null,"text":"The refund of $12.00 failed: it was declined.","requested":{"amount":1200,"payment":"pi_declined","currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":"declined","stuck":null,"revision":3},"replaced_by":null,"reason":"declined","stuck":null,"revision":4},"notify":false,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (47, 'f9ee7034-f679-4c48-9c07-2da43fbead82', 47, 'card/7', 1, 'trueup.card.open', 'excessive', '2026-12-26 03:59:34.159501+13:45', '{"conversation":null,"also_tell":[],"revision":1,"from":null,"to":"open","by":"bot","receipt":{"key":"excessive","decider":"dana","question":"Approve a $200.00 refund?","options":[{"kind":"approve","action":"stripe.refund","params":{"payment":"pi_excessive","amount":20000,"currency":"usd"},"label":null,"people":{}}],"state":"open","text":"Approve a $200.00 refund?","answer":null,"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":null,"replaced_by":null,"reason":null,"stuck":null,"revision":1},"notify":false,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (48, 'b5fcdf93-d5e8-48a6-8616-9386ee5b8b20', 48, 'card/7', 2, 'trueup.card.answered', 'excessive', '2026-12-26 03:59:34.16259+13:45', '{"conversation":"c2","also_tell":[],"revision":2,"from":"open","to":"answered","by":"dana","receipt":{"key":"excessive","decider":"dana","question":"Approve a $200.00 refund?","options":[{"kind":"approve","action":"stripe.refund","params":{"amount":20000,"payment":"pi_excessive","currency":"usd"},"label":null,"people":{}}],"state":"answered","text":"Approve a $200.00 refund? — The answer (yes) is stored. Nothing has been changed yet.","answer":{"kind":"approve","value":null},"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":null,"replaced_by":null,"reason":null,"stuck":null,"revision":2},"notify":false,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (49, '812af12f-3bb6-44d1-adda-b33c5574d995', 49, 'operation/10', 1, 'trueup.operation.requested', 'card:excessive', '2026-12-26 03:59:34.167064+13:45', '{"conversation":"c2","also_tell":[],"revision":1,"from":null,"to":"requested","by":"dana","receipt":{"key":"card:excessive","action":"stripe.refund","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The refund of $200.00 is queued. Nothing has been sent yet.","requested":{"payment":"pi_excessive","amount":20000,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"notify":false,"inline":false,"corrects":null}');
INSERT INTO trueup.events VALUES (50, 'ce6fb126-313c-40b6-9e6b-2bda9debaaeb', 50, 'card/7', 3, 'trueup.card.executing', 'excessive', '2026-12-26 03:59:34.167064+13:45', '{"conversation":"c2","also_tell":[],"revision":3,"from":"answered","to":"executing","by":"dana","receipt":{"key":"excessive","decider":"dana","question":"Approve a $200.00 refund?","options":[{"kind":"approve","action":"stripe.refund","params":{"amount":20000,"payment":"pi_excessive","currency":"usd"},"label":null,"people":{}}],"state":"executing","text":"Approve a $200.00 refund? — The refund of $200.00 is queued. Nothing has been sent yet.","answer":{"kind":"approve","value":null},"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":{"key":"card:excessive","action":"stripe.refund","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The refund of $200.00 is queued. Nothing has been sent yet.","requested":{"amount":20000,"payment":"pi_excessive","currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"replaced_by":null,"reason":null,"stuck":null,"revision":3},"notify":false,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (51, '2703e89a-af81-40db-8814-73ed402c63c6', 51, 'operation/10', 2, 'trueup.operation.failed', 'card:excessive', '2026-12-26 03:59:34.189605+13:45', '{"conversation":"c2","also_tell":[],"revision":2,"from":"requested","to":"failed","by":"dana","receipt":{"key":"card:excessive","action":"stripe.refund","state":"failed","outcome":"refused","reference":null,"url":null,"text":"The refund of $200.00 was not made: only $100.00 of the payment is left to refund. Nothing was sent.","requested":{"amount":20000,"payment":"pi_excessive","currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":"exceeds_payment","stuck":null,"revision":2},"notify":true,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (52, 'fc805224-83de-49c8-9b93-5b385667c2c3', 52, 'card/7', 4, 'trueup.card.refused', 'excessive', '2026-12-26 03:59:34.195994+13:45', '{"conversation":"c2","also_tell":[],"revision":4,"from":"executing","to":"refused","by":"dana","receipt":{"key":"excessive","decider":"dana","question":"Approve a $200.00 refund?","options":[{"kind":"approve","action":"stripe.refund","params":{"amount":20000,"payment":"pi_excessive","currency":"usd"},"label":null,"people":{}}],"state":"refused","text":"Approve a $200.00 refund? — The refund of $200.00 was not made: only $100.00 of the payment is left to refund. Nothing was sent.","answer":{"kind":"approve","value":null},"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":{"key":"card:excessive","action":"stripe.refund","state":"failed","outcome":"refused","reference":null,"url":null,"text":"The refund of $200.00 was not made: only $100.00 of the payment is left to refund. Nothing was sent.","requested":{"amount":20000,"payment":"pi_excessive","currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":"exceeds_payment","stuck":null,"revision":2},"replaced_by":null,"reason":"exceeds_payment","stuck":null,"revision":4},"notify":false,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (53, '81239cb2-937b-48d8-a9bc-3aa5d9f09e5e', 53, 'card/8', 1, 'trueup.card.open', 'executing', '2026-12-26 03:59:34.210136+13:45', '{"conversation":null,"also_tell":[],"revision":1,"from":null,"to":"open","by":"bot","receipt":{"key":"executing","decider":"dana","question":"Approve a $12.00 refund?","options":[{"kind":"approve","action":"stripe.refund","params":{"payment":"pi_executing","amount":1200,"currency":"usd"},"label":null,"people":{}}],"state":"open","text":"Approve a $12.00 refund?","answer":null,"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":null,"replaced_by":null,"reason":null,"stuck":null,"revision":1},"notify":false,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (54, '853fb9e9-bda3-4514-b585-177df724a231', 54, 'card/8', 2, 'trueup.card.answered', 'executing', '2026-12-26 03:59:34.213923+13:45', '{"conversation":"c2","also_tell":[],"revision":2,"from":"open","to":"answered","by":"dana","receipt":{"key":"executing","decider":"dana","question":"Approve a $12.00 refund?","options":[{"kind":"approve","action":"stripe.refund","params":{"amount":1200,"payment":"pi_executing","currency":"usd"},"label":null,"people":{}}],"state":"answered","text":"Approve a $12.00 refund? — The answer (yes) is stored. Nothing has been changed yet.","answer":{"kind":"approve","value":null},"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":null,"replaced_by":null,"reason":null,"stuck":null,"revision":2},"notify":false,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (55, 'a3f4f4f4-9434-495c-bf55-3477f59b634d', 55, 'operation/11', 1, 'trueup.operation.requested', 'card:executing', '2026-12-26 03:59:34.221056+13:45', '{"conversation":"c2","also_tell":[],"revision":1,"from":null,"to":"requested","by":"dana","receipt":{"key":"card:executing","action":"stripe.refund","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The refund of $12.00 is queued. Nothing has been sent yet.","requested":{"payment":"pi_executing","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"notify":false,"inline":false,"corrects":null}');
INSERT INTO trueup.events VALUES (56, 'fd8be8e0-45b3-4352-8e0b-a9ca5b6a3b90', 56, 'card/8', 3, 'trueup.card.executing', 'executing', '2026-12-26 03:59:34.221056+13:45', '{"conversation":"c2","also_tell":[],"revision":3,"from":"answered","to":"executing","by":"dana","receipt":{"key":"executing","decider":"dana","question":"Approve a $12.00 refund?","options":[{"kind":"approve","action":"stripe.refund","params":{"amount":1200,"payment":"pi_executing","currency":"usd"},"label":null,"people":{}}],"state":"executing","text":"Approve a $12.00 refund? — The refund of $12.00 is queued. Nothing has been sent yet.","answer":{"kind":"approve","value":null},"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":{"key":"card:executing","action":"stripe.refund","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The refund of $12.00 is queued. Nothing has been sent yet.","requested":{"amount":1200,"payment":"pi_executing","currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"replaced_by":null,"reason":null,"stuck":null,"revision":3},"notify":false,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (57, '5687dc94-32a5-4892-801b-18b2486cf54b', 57, 'operation/11', 2, 'trueup.operation.submitting', 'card:executing', '2026-12-26 03:59:34.253516+13:45', '{"conversation":"c2","also_tell":[],"revision":2,"from":"requested","to":"submitting","by":"dana","receipt":{"key":"card:executing","action":"stripe.refund","state":"submitting","outcome":"unconfirmed","reference":null,"url":null,"text":"The refund of $12.00 is being sent and is not confirmed yet.","requested":{"amount":1200,"payment":"pi_executing","currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":2},"notify":false,"inline":false,"corrects":null}');
INSERT INTO trueup.events VALUES (58, 'ddc7af88-f894-44fa-affb-b31c99e976a6', 58, 'operation/11', 3, 'trueup.operation.unknown', 'card:executing', '2026-12-26 03:59:34.261508+13:45', '{"conversation":"c2","also_tell":[],"revision":3,"from":"submitting","to":"unknown","by":"dana","receipt":{"key":"card:executing","action":"stripe.refund","state":"unknown","outcome":"unconfirmed","reference":null,"url":null,"text":"The refund of $12.00 is not confirmed yet. It may or may not have gone through, so please do not ask for it again. We are checking and will tell you.","requested":{"amount":1200,"payment":"pi_executing","currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":"connection_lost","stuck":null,"revision":3},"notify":true,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (59, 'a06eddf6-b080-4019-af66-68137288110f', 59, 'card/8', 4, 'trueup.notice.updated', 'executing', '2026-12-26 03:59:34.265677+13:45', '{"conversation":"c2","also_tell":[],"revision":4,"from":"executing","to":"executing","by":"dana","receipt":{"key":"executing","decider":"dana","question":"Approve a $12.00 refund?","options":[{"kind":"approve","action":"stripe.refund","params":{"amount":1200,"payment":"pi_executing","currency":"usd"},"label":null,"people":{}}],"state":"executing","text":"Approve a $12.00 refund? — The refund of $12.00 is not confirmed yet. It may or may not have gone through, so please do not ask for it again. We are checking and will tell you.","answer":{"kind":"approve","value":null},"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":{"key":"card:executing","action":"stripe.refund","state":"unknown","outcome":"unconfirmed","reference":null,"url":null,"text":"The refund of $12.00 is not confirmed yet. It may or may not have gone through, so please do not ask for it again. We are checking and will tell you.","requested":{"amount":1200,"payment":"pi_executing","currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":"connection_lost","stuck":null,"revision":3},"replaced_by":null,"reason":"connection_lost","stuck":null,"revision":4},"notify":false,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (60, '900b82b1-9f99-440d-9829-75a4d3eab2b5', 60, 'card/9', 1, 'trueup.card.open', 'answered', '2026-12-26 03:59:34.278636+13:45', '{"conversation":null,"also_tell":[],"revision":1,"from":null,"to":"open","by":"bot","receipt":{"key":"answered","decider":"dana","question":"Approve a $12.00 refund?","options":[{"kind":"approve","action":"stripe.refund","params":{"payment":"pi_answered","amount":1200,"currency":"usd"},"label":null,"people":{}}],"state":"open","text":"Approve a $12.00 refund?","answer":null,"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":null,"replaced_by":null,"reason":null,"stuck":null,"revision":1},"notify":false,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (61, '945c423c-bdd8-48a4-938d-f34c64fb1b96', 61, 'card/9', 2, 'trueup.card.answered', 'answered', '2026-12-26 03:59:34.28371+13:45', '{"conversation":"c2","also_tell":[],"revision":2,"from":"open","to":"answered","by":"dana","receipt":{"key":"answered","decider":"dana","question":"Approve a $12.00 refund?","options":[{"kind":"approve","action":"stripe.refund","params":{"amount":1200,"payment":"pi_answered","currency":"usd"},"label":null,"people":{}}],"state":"answered","text":"Approve a $12.00 refund? — The answer (yes) is stored. Nothing has been changed yet.","answer":{"kind":"approve","value":null},"awaits_release":false,"reviewed_by":null,"review_reason":null,"note":null,"operation":null,"replaced_by":null,"reason":null,"stuck":null,"revision":2},"notify":false,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (62, '247e55ee-bceb-4a0d-80e9-f26d680d0bc6', 62, 'operation/12', 1, 'trueup.operation.requested', 'turn:ec2b9731e7d54229948a82b761d538b75dd5d3e2', '2026-12-26 03:59:34.303126+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"bot","receipt":{"key":"turn:ec2b9731e7d54229948a82b761d538b75dd5d3e2","action":"stripe.refund","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The refund of $12.00 is queued. Nothing has been sent yet.","requested":{"payment":"pi_turn","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"notify":false,"inline":false,"corrects":null}');
INSERT INTO trueup.events VALUES (63, 'e45754ba-871d-4640-ae78-d71002a8a2b4', 63, 'operation/12', 2, 'trueup.operation.submitting', 'turn:ec2b9731e7d54229948a82b761d538b75dd5d3e2', '2026-12-26 03:59:34.314809+13:45', '{"conversation":"c1","also_tell":[],"revision":2,"from":"requested","to":"submitting","by":"bot","receipt":{"key":"turn:ec2b9731e7d54229948a82b761d538b75dd5d3e2","action":"stripe.refund","state":"submitting","outcome":"unconfirmed","reference":null,"url":null,"text":"The refund of $12.00 is being sent and is not confirmed yet.","requested":{"payment":"pi_turn","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":2},"notify":false,"inline":false,"corrects":null}');
INSERT INTO trueup.events VALUES (64, 'ec7ac751-6cd4-4747-8c32-f17fbd31fdb4', 64, 'operation/12', 3, 'trueup.operation.succeeded', 'turn:ec2b9731e7d54229948a82b761d538b75dd5d3e2', '2026-12-26 03:59:34.322206+13:45', '{"conversation":"c1","also_tell":[],"revision":3,"from":"submitting","to":"succeeded","by":"bot","receipt":{"key":"turn:ec2b9731e7d54229948a82b761d538b75dd5d3e2","action":"stripe.refund","state":"succeeded","outcome":"done","reference":"re_9","url":null,"text":"The refund of $12.00 was issued. It can take several days to reach the account.","requested":{"payment":"pi_turn","amount":1200,"currency":"usd"},"confirmed":{"payment":"pi_turn","amount":1200,"currency":"usd"},"before":null,"after":null,"reason":null,"stuck":null,"revision":3},"notify":true,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (65, 'e9c618f6-0080-47b7-a0c3-d555f8b70025', 65, 'operation/13', 1, 'trueup.operation.requested', 'pending', '2026-12-26 03:59:34.398119+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"bot","receipt":{"key":"pending","action":"stripe.refund","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The refund of $12.00 is queued. Nothing has been sent yet.","requested":{"payment":"pi_pending","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"notify":false,"inline":false,"corrects":null}');
INSERT INTO trueup.events VALUES (66, 'e2a75970-5823-4428-9da2-3d06498c31be', 66, 'operation/13', 2, 'trueup.operation.submitting', 'pending', '2026-12-26 03:59:34.40537+13:45', '{"conversation":"c1","also_tell":[],"revision":2,"from":"requested","to":"submitting","by":"bot","receipt":{"key":"pending","action":"stripe.refund","state":"submitting","outcome":"unconfirmed","reference":null,"url":null,"text":"The refund of $12.00 is being sent and is not confirmed yet.","requested":{"payment":"pi_pending","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":2},"notify":false,"inline":false,"corrects":null}');
INSERT INTO trueup.events VALUES (67, '37a2939e-4440-46bf-bcdc-2eb5e4ede67f', 67, 'operation/13', 3, 'trueup.operation.pending', 'pending', '2026-12-26 03:59:34.412777+13:45', '{"conversation":"c1","also_tell":[],"revision":3,"from":"submitting","to":"pending","by":"bot","receipt":{"key":"pending","action":"stripe.refund","state":"pending","outcome":"in_progress","reference":"re_10","url":null,"text":"The refund of $12.00 was accepted and is still pending.","requested":{"payment":"pi_pending","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":"processing","stuck":null,"revision":3},"notify":true,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (68, '8c0ac974-1933-40ff-8273-82aa397c4451', 68, 'operation/14', 1, 'trueup.operation.requested', 'unknown', '2026-12-26 03:59:34.423916+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"bot","receipt":{"key":"unknown","action":"stripe.refund","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The refund of $12.00 is queued. Nothing has been sent yet.","requested":{"payment":"pi_unknown","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"notify":false,"inline":false,"corrects":null}');
INSERT INTO trueup.events VALUES (69, 'af67ca30-9810-4ec5-bb25-a29237422296', 69, 'operation/14', 2, 'trueup.operation.submitting', 'unknown', '2026-12-26 03:59:34.430817+13:45', '{"conversation":"c1","also_tell":[],"revision":2,"from":"requested","to":"submitting","by":"bot","receipt":{"key":"unknown","action":"stripe.refund","state":"submitting","outcome":"unconfirmed","reference":null,"url":null,"text":"The refund of $12.00 is being sent and is not confirmed yet.","requested":{"payment":"pi_unknown","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":2},"notify":false,"inline":false,"corrects":null}');
INSERT INTO trueup.events VALUES (70, '7d22a6bc-3d28-428d-b9a5-e7a013d3e2d6', 70, 'operation/14', 3, 'trueup.operation.unknown', 'unknown', '2026-12-26 03:59:34.437693+13:45', '{"conversation":"c1","also_tell":[],"revision":3,"from":"submitting","to":"unknown","by":"bot","receipt":{"key":"unknown","action":"stripe.refund","state":"unknown","outcome":"unconfirmed","reference":null,"url":null,"text":"The refund of $12.00 is not confirmed yet. It may or may not have gone through, so please do not ask for it again. We are checking and will tell you.","requested":{"payment":"pi_unknown","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":"connection_lost","stuck":null,"revision":3},"notify":true,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (71, 'a8521612-7576-447f-bfb3-950a89cd85e7', 71, 'operation/15', 1, 'trueup.operation.requested', 'queued', '2026-12-26 03:59:34.451823+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"bot","receipt":{"key":"queued","action":"stripe.refund","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The refund of $12.00 is queued. Nothing has been sent yet.","requested":{"payment":"pi_queued","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"notify":false,"inline":true,"corrects":null}');
INSERT INTO trueup.events VALUES (72, 'b1ec4d8d-d906-4909-b5a9-8800ad88d0d5', 72, 'operation/16', 1, 'trueup.operation.requested', 'submitting', '2026-12-26 03:59:34.456783+13:45', '{"conversation":"c1","also_tell":[],"revision":1,"from":null,"to":"requested","by":"bot","receipt":{"key":"submitting","action":"stripe.refund","state":"requested","outcome":"queued","reference":null,"url":null,"text":"The refund of $12.00 could not be started. Nothing has been sent yet.","requested":{"payment":"pi_submitting","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":1},"notify":false,"inline":false,"corrects":null}');
INSERT INTO trueup.events VALUES (73, '052c6e70-c691-49ed-93c1-f4e71cdfbad8', 73, 'operation/16', 2, 'trueup.operation.submitting', 'submitting', '2026-12-26 03:59:34.463643+13:45', '{"conversation":"c1","also_tell":[],"revision":2,"from":"requested","to":"submitting","by":"bot","receipt":{"key":"submitting","action":"stripe.refund","state":"submitting","outcome":"unconfirmed","reference":null,"url":null,"text":"The refund of $12.00 is being sent and is not confirmed yet.","requested":{"payment":"pi_submitting","amount":1200,"currency":"usd"},"confirmed":null,"before":null,"after":null,"reason":null,"stuck":null,"revision":2},"notify":false,"inline":false,"corrects":null}');


INSERT INTO trueup.evidence VALUES (1, 1, '2026-12-26 01:58:32.901446+13:45', 'check', 'bot', 'allowed', '{"facts":{"paid":10000,"refunded":0,"in_flight":0,"currency":"usd"},"same_as":["ch_done"]}', '[{"request":"GET /v1/payment_intents/pi_done","params":{"expand":["latest_charge"]},"status":200,"answer":{"id":"pi_done","object":"payment_intent","status":"succeeded","amount":10000,"amount_received":10000,"currency":"usd","latest_charge":{"id":"ch_done","object":"charge","status":"succeeded","amount":10000,"amount_captured":10000,"amount_refunded":0,"currency":"usd","payment_intent":"pi_done"}}}]', false, false);
INSERT INTO trueup.evidence VALUES (2, 1, '2026-12-26 01:58:32.90735+13:45', 'submit', 'bot', 'succeeded', '{"reference":"re_1","confirmed":{"payment":"pi_done","amount":1200,"currency":"usd"},"outcome":"done"}', '[{"request":"POST /v1/refunds","params":{"payment_intent":"pi_done","amount":1200,"metadata":{"operation_key":"done"}},"status":200,"answer":{"id":"re_1","object":"refund","status":"succeeded","amount":1200,"currency":"usd","charge":"ch_done","payment_intent":"pi_done","created":1798200812,"metadata":{"operation_key":"done"}}}]', false, false);
INSERT INTO trueup.evidence VALUES (3, 2, '2026-12-26 01:58:32.971926+13:45', 'check', 'bot', 'allowed', '{"facts":{"paid":10000,"refunded":0,"in_flight":0,"currency":"usd"},"same_as":["ch_partial"]}', '[{"request":"GET /v1/payment_intents/pi_partial","params":{"expand":["latest_charge"]},"status":200,"answer":{"id":"pi_partial","object":"payment_intent","status":"succeeded","amount":10000,"amount_received":10000,"currency":"usd","latest_charge":{"id":"ch_partial","object":"charge","status":"succeeded","amount":10000,"amount_captured":10000,"amount_refunded":0,"currency":"usd","payment_intent":"pi_partial"}}}]', false, false);
INSERT INTO trueup.evidence VALUES (4, 2, '2026-12-26 01:58:32.976249+13:45', 'submit', 'bot', 'succeeded', '{"reference":"re_2","confirmed":{"payment":"pi_partial","amount":480,"currency":"usd"},"outcome":"partial"}', '[{"request":"POST /v1/refunds","params":{"payment_intent":"pi_partial","amount":1200,"metadata":{"operation_key":"partial"}},"status":200,"answer":{"id":"re_2","object":"refund","status":"succeeded","amount":480,"currency":"usd","charge":"ch_partial","payment_intent":"pi_partial","created":1798200812,"metadata":{"operation_key":"partial"}}}]', false, false);
INSERT INTO trueup.evidence VALUES (5, 3, '2026-12-26 01:58:33.008085+13:45', 'check', 'bot', 'allowed', '{"facts":{"paid":10000,"refunded":0,"in_flight":0,"currency":"usd"},"same_as":["ch_failed"]}', '[{"request":"GET /v1/payment_intents/pi_failed","params":{"expand":["latest_charge"]},"status":200,"answer":{"id":"pi_failed","object":"payment_intent","status":"succeeded","amount":10000,"amount_received":10000,"currency":"usd","latest_charge":{"id":"ch_failed","object":"charge","status":"succeeded","amount":10000,"amount_captured":10000,"amount_refunded":0,"currency":"usd","payment_intent":"pi_failed"}}}]', false, false);
INSERT INTO trueup.evidence VALUES (6, 3, '2026-12-26 01:58:33.009532+13:45', 'submit', 'bot', 'failed', '{"reference":"re_3","reason":"declined","explanation":"it was declined"}', '[{"request":"POST /v1/refunds","params":{"payment_intent":"pi_failed","amount":1200,"metadata":{"operation_key":"failed"}},"status":200,"answer":{"id":"re_3","object":"refund","status":"failed","amount":1200,"currency":"usd","charge":"ch_failed","payment_intent":"pi_failed","created":1798200813,"failure_reason":"declined","metadata":{"operation_key":"failed"}}}]', false, false);
INSERT INTO trueup.evidence VALUES (7, 4, '2026-12-26 01:58:33.037286+13:45', 'check', 'bot', 'refused', '{"reason":"exceeds_payment","explanation":"only $100.00 of the payment is left to refund"}', '[{"request":"GET /v1/payment_intents/pi_refused","params":{"expand":["latest_charge"]},"status":200,"answer":{"id":"pi_refused","object":"payment_intent","status":"succeeded","amount":10000,"amount_received":10000,"currency":"usd","latest_charge":{"id":"ch_refused","object":"charge","status":"succeeded","amount":10000,"amount_captured":10000,"amount_refunded":0,"currency":"usd","payment_intent":"pi_refused"}}}]', false, false);
INSERT INTO trueup.evidence VALUES (8, 5, '2026-12-26 01:58:33.058739+13:45', 'check', 'bot', 'allowed', '{"facts":{"paid":10000,"refunded":0,"in_flight":0,"currency":"usd"},"same_as":["ch_found"]}', '[{"request":"GET /v1/payment_intents/pi_found","params":{"expand":["latest_charge"]},"status":200,"answer":{"id":"pi_found","object":"payment_intent","status":"succeeded","amount":10000,"amount_received":10000,"currency":"usd","latest_charge":{"id":"ch_found","object":"charge","status":"succeeded","amount":10000,"amount_captured":10000,"amount_refunded":0,"currency":"usd","payment_intent":"pi_found"}}}]', false, false);
INSERT INTO trueup.evidence VALUES (9, 5, '2026-12-26 01:58:33.062352+13:45', 'submit', 'bot', 'inconclusive', '{"reason":"connection_lost"}', '[{"request":"POST /v1/refunds","params":{"payment_intent":"pi_found","amount":1200,"metadata":{"operation_key":"found"}},"error":"connection_lost"}]', false, false);
INSERT INTO trueup.evidence VALUES (10, 6, '2026-12-26 01:58:33.087457+13:45', 'check', 'bot', 'allowed', '{"facts":{"paid":10000,"refunded":0,"in_flight":0,"currency":"usd"},"same_as":["ch_stuck"]}', '[{"request":"GET /v1/payment_intents/pi_stuck","params":{"expand":["latest_charge"]},"status":200,"answer":{"id":"pi_stuck","object":"payment_intent","status":"succeeded","amount":10000,"amount_received":10000,"currency":"usd","latest_charge":{"id":"ch_stuck","object":"charge","status":"succeeded","amount":10000,"amount_captured":10000,"amount_refunded":0,"currency":"usd","payment_intent":"pi_stuck"}}}]', false, false);
INSERT INTO trueup.evidence VALUES (11, 6, '2026-12-26 01:58:33.090074+13:45', 'submit', 'bot', 'inconclusive', '{"reason":"connection_lost"}', '[{"request":"POST /v1/refunds","params":{"payment_intent":"pi_stuck","amount":1200,"metadata":{"operation_key":"stuck"}},"error":"connection_lost"}]', false, false);
INSERT INTO trueup.evidence VALUES (12, 7, '2026-12-26 01:58:33.106853+13:45', 'check', 'bot', 'allowed', '{"facts":{"paid":10000,"refunded":0,"in_flight":0,"currency":"usd"},"same_as":["ch_reversed"]}', '[{"request":"GET /v1/payment_intents/pi_reversed","params":{"expand":["latest_charge"]},"status":200,"answer":{"id":"pi_reversed","object":"payment_intent","status":"succeeded","amount":10000,"amount_received":10000,"currency":"usd","latest_charge":{"id":"ch_reversed","object":"charge","status":"succeeded","amount":10000,"amount_captured":10000,"amount_refunded":0,"currency":"usd","payment_intent":"pi_reversed"}}}]', false, false);
INSERT INTO trueup.evidence VALUES (13, 7, '2026-12-26 01:58:33.110417+13:45', 'submit', 'bot', 'succeeded', '{"reference":"re_5","confirmed":{"payment":"pi_reversed","amount":1200,"currency":"usd"},"outcome":"done"}', '[{"request":"POST /v1/refunds","params":{"payment_intent":"pi_reversed","amount":1200,"metadata":{"operation_key":"reversed"}},"status":200,"answer":{"id":"re_5","object":"refund","status":"succeeded","amount":1200,"currency":"usd","charge":"ch_reversed","payment_intent":"pi_reversed","created":1798200813,"metadata":{"operation_key":"reversed"}}}]', false, false);
INSERT INTO trueup.evidence VALUES (14, 1, '2026-12-26 03:58:33.281099+13:45', 'lookup', 'worker', 'succeeded', '{"reference":"re_1","confirmed":{"payment":"pi_done","amount":1200,"currency":"usd"},"outcome":"done"}', '[{"request":"GET /v1/refunds/re_1","status":200,"answer":{"id":"re_1","object":"refund","status":"succeeded","amount":1200,"currency":"usd","charge":"ch_done","payment_intent":"pi_done","created":1798200812,"metadata":{"operation_key":"done"}}}]', false, false);
INSERT INTO trueup.evidence VALUES (15, 2, '2026-12-26 03:58:33.281159+13:45', 'lookup', 'worker', 'succeeded', '{"reference":"re_2","confirmed":{"payment":"pi_partial","amount":480,"currency":"usd"},"outcome":"partial"}', '[{"request":"GET /v1/refunds/re_2","status":200,"answer":{"id":"re_2","object":"refund","status":"succeeded","amount":480,"currency":"usd","charge":"ch_partial","payment_intent":"pi_partial","created":1798200812,"metadata":{"operation_key":"partial"}}}]', false, false);
INSERT INTO trueup.evidence VALUES (16, 5, '2026-12-26 03:58:33.281083+13:45', 'lookup', 'worker', 'succeeded', '{"reference":"re_4","confirmed":{"payment":"pi_found","amount":1200,"currency":"usd"},"outcome":"done"}', '[{"request":"GET /v1/refunds","params":{"payment_intent":"pi_found","limit":100},"status":200,"answer":{"object":"list","has_more":false,"refunds":1,"ours":[{"id":"re_4","object":"refund","status":"succeeded","amount":1200,"currency":"usd","charge":"ch_found","payment_intent":"pi_found","created":1798200813,"metadata":{"operation_key":"found"}}]}}]', false, false);
INSERT INTO trueup.evidence VALUES (17, 6, '2026-12-26 03:58:33.281019+13:45', 'lookup', 'worker', 'absent', '{}', '[{"request":"GET /v1/refunds","params":{"payment_intent":"pi_stuck","limit":100},"status":200,"answer":{"object":"list","has_more":false,"refunds":0,"ours":[]}}]', false, false);
INSERT INTO trueup.evidence VALUES (18, 7, '2026-12-26 03:58:33.28096+13:45', 'lookup', 'worker', 'failed', '{"reference":"re_5","reason":"expired_or_canceled_card","explanation":"the card has expired or was cancelled"}', '[{"request":"GET /v1/refunds/re_5","status":200,"answer":{"id":"re_5","object":"refund","status":"failed","amount":1200,"currency":"usd","charge":"ch_reversed","payment_intent":"pi_reversed","created":1798200813,"failure_reason":"expired_or_canceled_card","metadata":{"operation_key":"reversed"}}}]', false, false);
INSERT INTO trueup.evidence VALUES (19, 7, '2026-12-26 03:58:33.294002+13:45', 'lookup', 'worker', 'failed', '{"reference":"re_5","reason":"expired_or_canceled_card","explanation":"the card has expired or was cancelled"}', '[{"request":"GET /v1/refunds/re_5","status":200,"answer":{"id":"re_5","object":"refund","status":"failed","amount":1200,"currency":"usd","charge":"ch_reversed","payment_intent":"pi_reversed","created":1798200813,"failure_reason":"expired_or_canceled_card","metadata":{"operation_key":"reversed"}}}]', false, false);
INSERT INTO trueup.evidence VALUES (20, 8, '2026-12-26 03:59:34.035016+13:45', 'check', 'dana', 'allowed', '{"facts":{"paid":10000,"refunded":0,"in_flight":0,"currency":"usd"},"same_as":["ch_executed"]}', '[{"request":"GET /v1/payment_intents/pi_executed","params":{"expand":["latest_charge"]},"status":200,"answer":{"id":"pi_executed","object":"payment_intent","status":"succeeded","amount":10000,"amount_received":10000,"currency":"usd","latest_charge":{"id":"ch_executed","object":"charge","status":"succeeded","amount":10000,"amount_captured":10000,"amount_refunded":0,"currency":"usd","payment_intent":"pi_executed"}}}]', false, false);
INSERT INTO trueup.evidence VALUES (21, 8, '2026-12-26 03:59:34.03829+13:45', 'submit', 'dana', 'succeeded', '{"reference":"re_6","confirmed":{"payment":"pi_executed","amount":1200,"currency":"usd"},"outcome":"done"}', '[{"request":"POST /v1/refunds","params":{"payment_intent":"pi_executed","amount":1200,"metadata":{"operation_key":"card:executed"}},"status":200,"answer":{"id":"re_6","object":"refund","status":"succeeded","amount":1200,"currency":"usd","charge":"ch_executed","payment_intent":"pi_executed","created":1798200814,"metadata":{"operation_key":"card:executed"}}}]', false, false);
INSERT INTO trueup.evidence VALUES (22, 9, '2026-12-26 03:59:34.12489+13:45', 'check', 'dana', 'allowed', '{"facts":{"paid":10000,"refunded":0,"in_flight":0,"currency":"usd"},"same_as":["ch_declined"]}', '[{"request":"GET /v1/payment_intents/pi_declined","params":{"expand":["latest_charge"]},"status":200,"answer":{"id":"pi_declined","object":"payment_intent","status":"succeeded","amount":10000,"amount_received":10000,"currency":"usd","latest_charge":{"id":"ch_declined","object":"charge","status":"succeeded","amount":10000,"amount_captured":10000,"amount_refunded":0,"currency":"usd","payment_intent":"pi_declined"}}}]', false, false);
INSERT INTO trueup.evidence VALUES (23, 9, '2026-12-26 03:59:34.127358+13:45', 'submit', 'dana', 'failed', '{"reference":"re_7","reason":"declined","explanation":"it was declined"}', '[{"request":"POST /v1/refunds","params":{"payment_intent":"pi_declined","amount":1200,"metadata":{"operation_key":"card:declined"}},"status":200,"answer":{"id":"re_7","object":"refund","status":"failed","amount":1200,"currency":"usd","charge":"ch_declined","payment_intent":"pi_declined","created":1798200814,"failure_reason":"declined","metadata":{"operation_key":"card:declined"}}}]', false, false);
INSERT INTO trueup.evidence VALUES (24, 10, '2026-12-26 03:59:34.183381+13:45', 'check', 'dana', 'refused', '{"reason":"exceeds_payment","explanation":"only $100.00 of the payment is left to refund"}', '[{"request":"GET /v1/payment_intents/pi_excessive","params":{"expand":["latest_charge"]},"status":200,"answer":{"id":"pi_excessive","object":"payment_intent","status":"succeeded","amount":10000,"amount_received":10000,"currency":"usd","latest_charge":{"id":"ch_excessive","object":"charge","status":"succeeded","amount":10000,"amount_captured":10000,"amount_refunded":0,"currency":"usd","payment_intent":"pi_excessive"}}}]', false, false);
INSERT INTO trueup.evidence VALUES (25, 11, '2026-12-26 03:59:34.24303+13:45', 'check', 'dana', 'allowed', '{"facts":{"paid":10000,"refunded":0,"in_flight":0,"currency":"usd"},"same_as":["ch_executing"]}', '[{"request":"GET /v1/payment_intents/pi_executing","params":{"expand":["latest_charge"]},"status":200,"answer":{"id":"pi_executing","object":"payment_intent","status":"succeeded","amount":10000,"amount_received":10000,"currency":"usd","latest_charge":{"id":"ch_executing","object":"charge","status":"succeeded","amount":10000,"amount_captured":10000,"amount_refunded":0,"currency":"usd","payment_intent":"pi_executing"}}}]', false, false);
INSERT INTO trueup.evidence VALUES (26, 11, '2026-12-26 03:59:34.251486+13:45', 'submit', 'dana', 'inconclusive', '{"reason":"connection_lost"}', '[{"request":"POST /v1/refunds","params":{"payment_intent":"pi_executing","amount":1200,"metadata":{"operation_key":"card:executing"}},"error":"connection_lost"}]', false, false);
INSERT INTO trueup.evidence VALUES (27, 12, '2026-12-26 03:59:34.309981+13:45', 'check', 'bot', 'allowed', '{"facts":{"paid":10000,"refunded":0,"in_flight":0,"currency":"usd"},"same_as":["ch_turn"]}', '[{"request":"GET /v1/payment_intents/pi_turn","params":{"expand":["latest_charge"]},"status":200,"answer":{"id":"pi_turn","object":"payment_intent","status":"succeeded","amount":10000,"amount_received":10000,"currency":"usd","latest_charge":{"id":"ch_turn","object":"charge","status":"succeeded","amount":10000,"amount_captured":10000,"amount_refunded":0,"currency":"usd","payment_intent":"pi_turn"}}}]', false, false);
INSERT INTO trueup.evidence VALUES (28, 12, '2026-12-26 03:59:34.311621+13:45', 'submit', 'bot', 'succeeded', '{"reference":"re_9","confirmed":{"payment":"pi_turn","amount":1200,"currency":"usd"},"outcome":"done"}', '[{"request":"POST /v1/refunds","params":{"payment_intent":"pi_turn","amount":1200,"metadata":{"operation_key":"turn:ec2b9731e7d54229948a82b761d538b75dd5d3e2"}},"status":200,"answer":{"id":"re_9","object":"refund","status":"succeeded","amount":1200,"currency":"usd","charge":"ch_turn","payment_intent":"pi_turn","created":1798200814,"metadata":{"operation_key":"turn:ec2b9731e7d54229948a82b761d538b75dd5d3e2"}}}]', false, false);
INSERT INTO trueup.evidence VALUES (29, 13, '2026-12-26 03:59:34.400482+13:45', 'check', 'bot', 'allowed', '{"facts":{"paid":10000,"refunded":0,"in_flight":0,"currency":"usd"},"same_as":["ch_pending"]}', '[{"request":"GET /v1/payment_intents/pi_pending","params":{"expand":["latest_charge"]},"status":200,"answer":{"id":"pi_pending","object":"payment_intent","status":"succeeded","amount":10000,"amount_received":10000,"currency":"usd","latest_charge":{"id":"ch_pending","object":"charge","status":"succeeded","amount":10000,"amount_captured":10000,"amount_refunded":0,"currency":"usd","payment_intent":"pi_pending"}}}]', false, false);
INSERT INTO trueup.evidence VALUES (30, 13, '2026-12-26 03:59:34.401491+13:45', 'submit', 'bot', 'pending', '{"reference":"re_10","reason":"processing","outcome":"in_progress"}', '[{"request":"POST /v1/refunds","params":{"payment_intent":"pi_pending","amount":1200,"metadata":{"operation_key":"pending"}},"status":200,"answer":{"id":"re_10","object":"refund","status":"pending","amount":1200,"currency":"usd","charge":"ch_pending","payment_intent":"pi_pending","created":1798200814,"pending_reason":"processing","metadata":{"operation_key":"pending"}}}]', false, false);
INSERT INTO trueup.evidence VALUES (31, 14, '2026-12-26 03:59:34.426412+13:45', 'check', 'bot', 'allowed', '{"facts":{"paid":10000,"refunded":0,"in_flight":0,"currency":"usd"},"same_as":["ch_unknown"]}', '[{"request":"GET /v1/payment_intents/pi_unknown","params":{"expand":["latest_charge"]},"status":200,"answer":{"id":"pi_unknown","object":"payment_intent","status":"succeeded","amount":10000,"amount_received":10000,"currency":"usd","latest_charge":{"id":"ch_unknown","object":"charge","status":"succeeded","amount":10000,"amount_captured":10000,"amount_refunded":0,"currency":"usd","payment_intent":"pi_unknown"}}}]', false, false);
INSERT INTO trueup.evidence VALUES (32, 14, '2026-12-26 03:59:34.429378+13:45', 'submit', 'bot', 'inconclusive', '{"reason":"connection_lost"}', '[{"request":"POST /v1/refunds","params":{"payment_intent":"pi_unknown","amount":1200,"metadata":{"operation_key":"unknown"}},"error":"connection_lost"}]', false, false);
INSERT INTO trueup.evidence VALUES (33, 16, '2026-12-26 03:59:34.45909+13:45', 'check', 'bot', 'allowed', '{"facts":{"paid":10000,"refunded":0,"in_flight":0,"currency":"usd"},"same_as":["ch_submitting"]}', '[{"request":"GET /v1/payment_intents/pi_submitting","params":{"expand":["latest_charge"]},"status":200,"answer":{"id":"pi_submitting","object":"payment_intent","status":"succeeded","amount":10000,"amount_received":10000,"currency":"usd","latest_charge":{"id":"ch_submitting","object":"charge","status":"succeeded","amount":10000,"amount_captured":10000,"amount_refunded":0,"currency":"usd","payment_intent":"pi_submitting"}}}]', false, false);


INSERT INTO trueup.ledger VALUES (1, 'urn:uuid:45f1ee51-5807-42a8-8d6d-cfca7e9b9899', 7260, '2026-12-26 03:59:33.85143+13:45', NULL, NULL);


INSERT INTO trueup.operations VALUES (3, 'failed', 'stripe.refund', 'stripe', 'pi_failed', 'c1', 'bot', '2026-12-26 01:58:33.003368+13:45', false, NULL, false, false, NULL, '{"amount": 1200, "payment": "pi_failed", "currency": "usd"}', '{"amount": 1200, "payment": "pi_failed", "currency": "usd"}', 'the refund of $12.00', 1200, 'usd', NULL, NULL, '[]', NULL, NULL, 'bot', '2026-12-26 01:58:33.013771+13:45', '{"amount": 1200, "metadata": {"operation_key": "failed"}, "payment_intent": "pi_failed"}', 'failed', 'failed', '2026-12-26 01:58:33.022329+13:45', 3, 'declined', 'it was declined', 're_3', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The refund of $12.00 failed: it was declined.', '[]', 'The refund of $12.00 failed: it was declined.', 1, '2026-12-26 01:58:33.013771+13:45', '2026-12-26 01:58:33.013771+13:45', NULL, 'lookup:stripe', NULL, NULL, NULL, 1, false, false, false, false, 2);
INSERT INTO trueup.operations VALUES (4, 'refused', 'stripe.refund', 'stripe', 'pi_refused', 'c1', 'bot', '2026-12-26 01:58:33.034643+13:45', false, NULL, false, false, NULL, '{"amount": 20000, "payment": "pi_refused", "currency": "usd"}', '{"amount": 20000, "payment": "pi_refused", "currency": "usd"}', 'the refund of $200.00', 20000, 'usd', NULL, NULL, '[]', NULL, NULL, NULL, NULL, NULL, 'failed', 'refused', '2026-12-26 01:58:33.043704+13:45', 2, 'exceeds_payment', 'only $100.00 of the payment is left to refund', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The refund of $200.00 was not made: only $100.00 of the payment is left to refund. Nothing was sent.', '[]', 'The refund of $200.00 was not made: only $100.00 of the payment is left to refund. Nothing was sent.', 0, NULL, NULL, NULL, 'lookup:stripe', NULL, NULL, NULL, 1, false, false, false, false, 1);
INSERT INTO trueup.operations VALUES (1, 'done', 'stripe.refund', 'stripe', 'pi_done', 'c1', 'bot', '2026-12-26 01:58:32.877803+13:45', false, NULL, false, false, 'It''s broken: 100% «kaputt»', '{"amount": 1200, "payment": "pi_done", "currency": "usd"}', '{"amount": 1200, "payment": "pi_done", "currency": "usd"}', 'the refund of $12.00', 1200, 'usd', 'Yes', NULL, '[]', NULL, NULL, 'bot', '2026-12-26 01:58:32.916282+13:45', '{"amount": 1200, "metadata": {"operation_key": "done"}, "payment_intent": "pi_done"}', 'succeeded', 'done', '2026-12-26 01:58:32.947191+13:45', 3, NULL, NULL, 're_1', NULL, '{"amount": 1200, "payment": "pi_done", "currency": "usd"}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The refund of $12.00 was issued. It can take several days to reach the account.', '[]', 'The refund of $12.00 was issued. It can take several days to reach the account.', 1, '2026-12-26 01:58:32.916282+13:45', '2026-12-26 01:58:32.916282+13:45', NULL, 'lookup:stripe', '2026-12-27 04:09:00+13:45', NULL, NULL, 2, false, false, false, false, 4);
INSERT INTO trueup.operations VALUES (8, 'card:executed', 'stripe.refund', 'stripe', 'pi_executed', 'c2', 'dana', '2026-12-26 03:59:34.000378+13:45', true, NULL, false, false, 'Approve a $12.00 refund?', '{"amount": 1200, "payment": "pi_executed", "currency": "usd"}', '{"amount": 1200, "payment": "pi_executed", "currency": "usd"}', 'the refund of $12.00', 1200, 'usd', '1 no, 2 yes', NULL, '[]', NULL, '2026-12-29 03:59:33.98191+13:45', 'dana', '2026-12-26 03:59:34.043901+13:45', '{"amount": 1200, "metadata": {"operation_key": "card:executed"}, "payment_intent": "pi_executed"}', 'succeeded', 'done', '2026-12-26 03:59:34.05536+13:45', 3, NULL, NULL, 're_6', NULL, '{"amount": 1200, "payment": "pi_executed", "currency": "usd"}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The refund of $12.00 was issued. It can take several days to reach the account.', '[]', 'The refund of $12.00 was issued. It can take several days to reach the account.', 1, '2026-12-26 03:59:34.043901+13:45', '2026-12-26 03:59:34.043901+13:45', NULL, 'lookup:stripe', '2026-12-26 05:09:00+13:45', NULL, NULL, 1, false, false, true, false, 5);
INSERT INTO trueup.operations VALUES (9, 'card:declined', 'stripe.refund', 'stripe', 'pi_declined', 'c2', 'dana', '2026-12-26 03:59:34.109759+13:45', true, NULL, false, false, 'Approve a $12.00 refund?', '{"amount": 1200, "payment": "pi_declined", "currency": "usd"}', '{"amount": 1200, "payment": "pi_declined", "currency": "usd"}', 'the refund of $12.00', 1200, 'usd', NULL, NULL, '[]', NULL, '2026-12-29 03:59:34.104107+13:45', 'dana', '2026-12-26 03:59:34.130316+13:45', '{"amount": 1200, "metadata": {"operation_key": "card:declined"}, "payment_intent": "pi_declined"}', 'failed', 'failed', '2026-12-26 03:59:34.139127+13:45', 3, 'declined', 'it was declined', 're_7', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The refund of $12.00 failed: it was declined.', '[]', 'The refund of $12.00 failed: it was declined.', 1, '2026-12-26 03:59:34.130316+13:45', '2026-12-26 03:59:34.130316+13:45', NULL, 'lookup:stripe', NULL, NULL, NULL, 1, false, false, true, false, 5);
INSERT INTO trueup.operations VALUES (10, 'card:excessive', 'stripe.refund', 'stripe', 'pi_excessive', 'c2', 'dana', '2026-12-26 03:59:34.167064+13:45', true, NULL, false, false, 'Approve a $200.00 refund?', '{"amount": 20000, "payment": "pi_excessive", "currency": "usd"}', '{"amount": 20000, "payment": "pi_excessive", "currency": "usd"}', 'the refund of $200.00', 20000, 'usd', NULL, NULL, '[]', NULL, '2026-12-29 03:59:34.16259+13:45', NULL, NULL, NULL, 'failed', 'refused', '2026-12-26 03:59:34.189605+13:45', 2, 'exceeds_payment', 'only $100.00 of the payment is left to refund', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The refund of $200.00 was not made: only $100.00 of the payment is left to refund. Nothing was sent.', '[]', 'The refund of $200.00 was not made: only $100.00 of the payment is left to refund. Nothing was sent.', 0, NULL, NULL, NULL, 'lookup:stripe', NULL, NULL, NULL, 1, false, false, true, false, 4);
INSERT INTO trueup.operations VALUES (11, 'card:executing', 'stripe.refund', 'stripe', 'pi_executing', 'c2', 'dana', '2026-12-26 03:59:34.221056+13:45', true, NULL, false, false, 'Approve a $12.00 refund?', '{"amount": 1200, "payment": "pi_executing", "currency": "usd"}', '{"amount": 1200, "payment": "pi_executing", "currency": "usd"}', 'the refund of $12.00', 1200, 'usd', NULL, NULL, '[]', NULL, '2026-12-29 03:59:34.213923+13:45', 'dana', '2026-12-26 03:59:34.253516+13:45', '{"amount": 1200, "metadata": {"operation_key": "card:executing"}, "payment_intent": "pi_executing"}', 'unknown', 'unconfirmed', '2026-12-26 03:59:34.261508+13:45', 3, 'connection_lost', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The refund of $12.00 is not confirmed yet. It may or may not have gone through, so please do not ask for it again. We are checking and will tell you.', '[]', 'The refund of $12.00 is not confirmed yet. It may or may not have gone through, so please do not ask for it again. We are checking and will tell you.', 1, '2026-12-26 03:59:34.253516+13:45', '2026-12-26 03:59:34.253516+13:45', NULL, 'lookup:stripe', '2026-12-26 03:59:36.4+13:45', NULL, NULL, 1, false, false, true, false, 5);
INSERT INTO trueup.operations VALUES (12, 'turn:ec2b9731e7d54229948a82b761d538b75dd5d3e2', 'stripe.refund', 'stripe', 'pi_turn', 'c1', 'bot', '2026-12-26 03:59:34.303126+13:45', false, NULL, false, false, 'Please refund me', '{"amount": 1200, "payment": "pi_turn", "currency": "usd"}', '{"amount": 1200, "payment": "pi_turn", "currency": "usd"}', 'the refund of $12.00', 1200, 'usd', NULL, NULL, '[]', NULL, NULL, 'bot', '2026-12-26 03:59:34.314809+13:45', '{"amount": 1200, "metadata": {"operation_key": "turn:ec2b9731e7d54229948a82b761d538b75dd5d3e2"}, "payment_intent": "pi_turn"}', 'succeeded', 'done', '2026-12-26 03:59:34.322206+13:45', 3, NULL, NULL, 're_9', NULL, '{"amount": 1200, "payment": "pi_turn", "currency": "usd"}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The refund of $12.00 was issued. It can take several days to reach the account.', '[]', 'The refund of $12.00 was issued. It can take several days to reach the account.', 1, '2026-12-26 03:59:34.314809+13:45', '2026-12-26 03:59:34.314809+13:45', NULL, 'lookup:stripe', '2026-12-26 05:09:00+13:45', NULL, NULL, 1, false, false, false, false, 2);
INSERT INTO trueup.operations VALUES (13, 'pending', 'stripe.refund', 'stripe', 'pi_pending', 'c1', 'bot', '2026-12-26 03:59:34.398119+13:45', false, NULL, false, false, NULL, '{"amount": 1200, "payment": "pi_pending", "currency": "usd"}', '{"amount": 1200, "payment": "pi_pending", "currency": "usd"}', 'the refund of $12.00', 1200, 'usd', NULL, NULL, '[]', NULL, NULL, 'bot', '2026-12-26 03:59:34.40537+13:45', '{"amount": 1200, "metadata": {"operation_key": "pending"}, "payment_intent": "pi_pending"}', 'pending', 'in_progress', '2026-12-26 03:59:34.412777+13:45', 3, 'processing', NULL, 're_10', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The refund of $12.00 was accepted and is still pending.', '[]', 'The refund of $12.00 was accepted and is still pending.', 1, '2026-12-26 03:59:34.40537+13:45', '2026-12-26 03:59:34.40537+13:45', NULL, 'lookup:stripe', '2026-12-26 03:59:40+13:45', NULL, NULL, 1, false, false, false, false, 2);
INSERT INTO trueup.operations VALUES (2, 'partial', 'stripe.refund', 'stripe', 'pi_partial', 'c1', 'bot', '2026-12-26 01:58:32.967912+13:45', false, NULL, false, false, NULL, '{"amount": 1200, "payment": "pi_partial", "currency": "usd"}', '{"amount": 1200, "payment": "pi_partial", "currency": "usd"}', 'the refund of $12.00', 1200, 'usd', NULL, NULL, '[]', NULL, NULL, 'bot', '2026-12-26 01:58:32.981799+13:45', '{"amount": 1200, "metadata": {"operation_key": "partial"}, "payment_intent": "pi_partial"}', 'succeeded', 'partial', '2026-12-26 01:58:32.994652+13:45', 3, NULL, NULL, 're_2', NULL, '{"amount": 480, "payment": "pi_partial", "currency": "usd"}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'Only $4.80 of the $12.00 refund was issued. The other $7.20 was not.', '[]', 'Only $4.80 of the $12.00 refund was issued. The other $7.20 was not.', 1, '2026-12-26 01:58:32.981799+13:45', '2026-12-26 01:58:32.981799+13:45', NULL, 'lookup:stripe', '2026-12-27 04:09:00+13:45', NULL, NULL, 2, false, false, false, false, 4);
INSERT INTO trueup.operations VALUES (5, 'found', 'stripe.refund', 'stripe', 'pi_found', 'c1', 'bot', '2026-12-26 01:58:33.055482+13:45', false, NULL, false, false, NULL, '{"amount": 1200, "payment": "pi_found", "currency": "usd"}', '{"amount": 1200, "payment": "pi_found", "currency": "usd"}', 'the refund of $12.00', 1200, 'usd', NULL, NULL, '[]', NULL, NULL, 'bot', '2026-12-26 01:58:33.064626+13:45', '{"amount": 1200, "metadata": {"operation_key": "found"}, "payment_intent": "pi_found"}', 'succeeded', 'done', '2026-12-26 03:58:33.300663+13:45', 4, NULL, NULL, 're_4', NULL, '{"amount": 1200, "payment": "pi_found", "currency": "usd"}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The refund of $12.00 was issued. It can take several days to reach the account.', '[]', 'The refund of $12.00 was issued. It can take several days to reach the account.', 1, '2026-12-26 01:58:33.064626+13:45', '2026-12-26 01:58:33.064626+13:45', NULL, 'lookup:stripe', '2026-12-26 05:09:00+13:45', NULL, NULL, 2, false, false, false, false, 4);
INSERT INTO trueup.operations VALUES (6, 'stuck', 'stripe.refund', 'stripe', 'pi_stuck', 'c1', 'bot', '2026-12-26 01:58:33.082659+13:45', false, NULL, false, false, NULL, '{"amount": 1200, "payment": "pi_stuck", "currency": "usd"}', '{"amount": 1200, "payment": "pi_stuck", "currency": "usd"}', 'the refund of $12.00', 1200, 'usd', NULL, NULL, '[]', NULL, NULL, 'bot', '2026-12-26 01:58:33.093224+13:45', '{"amount": 1200, "metadata": {"operation_key": "stuck"}, "payment_intent": "pi_stuck"}', 'unknown', 'unconfirmed', '2026-12-26 01:58:33.102234+13:45', 3, 'connection_lost', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'not_found', NULL, NULL, NULL, 'The refund of $12.00 is not confirmed yet. It may or may not have gone through, so please do not ask for it again. We are checking and will tell you.', '[]', 'The refund of $12.00 is not confirmed yet. It may or may not have gone through, so please do not ask for it again. We are checking and will tell you.', 1, '2026-12-26 01:58:33.093224+13:45', '2026-12-26 01:58:33.093224+13:45', NULL, 'lookup:stripe', '2026-12-26 05:09:00+13:45', NULL, NULL, 2, false, false, false, false, 4);
INSERT INTO trueup.operations VALUES (7, 'reversed', 'stripe.refund', 'stripe', 'pi_reversed', 'c1', 'bot', '2026-12-26 01:58:33.108069+13:45', false, NULL, false, false, NULL, '{"amount": 1200, "payment": "pi_reversed", "currency": "usd"}', '{"amount": 1200, "payment": "pi_reversed", "currency": "usd"}', 'the refund of $12.00', 1200, 'usd', NULL, NULL, '[]', NULL, NULL, 'bot', '2026-12-26 01:58:33.117565+13:45', '{"amount": 1200, "metadata": {"operation_key": "reversed"}, "payment_intent": "pi_reversed"}', 'failed', 'reversed', '2026-12-26 03:58:33.300663+13:45', 4, 'expired_or_canceled_card', 'the card has expired or was cancelled', 're_5', NULL, NULL, NULL, NULL, NULL, 'done', 'contradicted', NULL, NULL, NULL, 'Correction: we told you earlier that the refund of $12.00 had gone through. It has since failed: the card has expired or was cancelled.', '[]', 'Correction: we told you earlier that the refund of $12.00 had gone through. It has since failed: the card has expired or was cancelled.', 1, '2026-12-26 01:58:33.117565+13:45', '2026-12-26 01:58:33.117565+13:45', NULL, 'lookup:stripe', NULL, NULL, NULL, 2, false, false, false, false, 5);
INSERT INTO trueup.operations VALUES (14, 'unknown', 'stripe.refund', 'stripe', 'pi_unknown', 'c1', 'bot', '2026-12-26 03:59:34.423916+13:45', false, NULL, false, false, NULL, '{"amount": 1200, "payment": "pi_unknown", "currency": "usd"}', '{"amount": 1200, "payment": "pi_unknown", "currency": "usd"}', 'the refund of $12.00', 1200, 'usd', NULL, NULL, '[]', NULL, NULL, 'bot', '2026-12-26 03:59:34.430817+13:45', '{"amount": 1200, "metadata": {"operation_key": "unknown"}, "payment_intent": "pi_unknown"}', 'unknown', 'unconfirmed', '2026-12-26 03:59:34.437693+13:45', 3, 'connection_lost', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The refund of $12.00 is not confirmed yet. It may or may not have gone through, so please do not ask for it again. We are checking and will tell you.', '[]', 'The refund of $12.00 is not confirmed yet. It may or may not have gone through, so please do not ask for it again. We are checking and will tell you.', 1, '2026-12-26 03:59:34.430817+13:45', '2026-12-26 03:59:34.430817+13:45', NULL, 'lookup:stripe', '2026-12-26 03:59:36.8+13:45', NULL, NULL, 1, false, false, false, false, 2);
INSERT INTO trueup.operations VALUES (15, 'queued', 'stripe.refund', 'stripe', 'pi_queued', 'c1', 'bot', '2026-12-26 03:59:34.451823+13:45', false, NULL, false, false, NULL, '{"amount": 1200, "payment": "pi_queued", "currency": "usd"}', '{"amount": 1200, "payment": "pi_queued", "currency": "usd"}', 'the refund of $12.00', 1200, 'usd', NULL, NULL, '[]', NULL, NULL, NULL, NULL, NULL, 'requested', 'queued', '2026-12-26 03:59:34.451823+13:45', 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The refund of $12.00 is queued. Nothing has been sent yet.', '[]', '', 0, NULL, NULL, NULL, 'send:stripe', '2026-12-26 03:59:34.451823+13:45', NULL, NULL, 0, false, false, false, false, 0);
INSERT INTO trueup.operations VALUES (16, 'submitting', 'stripe.refund', 'stripe', 'pi_submitting', 'c1', 'bot', '2026-12-26 03:59:34.456783+13:45', false, NULL, true, false, NULL, '{"amount": 1200, "payment": "pi_submitting", "currency": "usd"}', '{"amount": 1200, "payment": "pi_submitting", "currency": "usd"}', 'the refund of $12.00', 1200, 'usd', NULL, NULL, '[]', NULL, NULL, 'bot', '2026-12-26 03:59:34.463643+13:45', '{"amount": 1200, "metadata": {"operation_key": "submitting"}, "payment_intent": "pi_submitting"}', 'submitting', 'unconfirmed', '2026-12-26 03:59:34.456783+13:45', 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'The refund of $12.00 is being sent and is not confirmed yet.', '[]', 'The refund of $12.00 could not be started. Nothing has been sent yet.', 1, '2026-12-26 03:59:34.463643+13:45', '2026-12-26 03:59:34.463643+13:45', NULL, 'rescue:stripe', '2026-12-26 04:00:09.463643+13:45', NULL, '2026-12-26 04:00:09.463643+13:45', 1, true, false, false, false, 1);


INSERT INTO trueup.providers VALUES ('stripe', NULL, NULL, NULL, NULL, '[]', 0, false, NULL, NULL, NULL, NULL);


INSERT INTO trueup.receivers VALUES ('taking', 26, NULL, 2);
INSERT INTO trueup.receivers VALUES ('gone', 26, NULL, 6);
INSERT INTO trueup.receivers VALUES ('down', 26, NULL, 4);


INSERT INTO trueup.replies VALUES ('c2', 'm7', 'dana', '1 no, 2 yes', '2026-12-26 03:59:33.98191+13:45', '{"root": 1, "lines": [{"card": 2, "number": 1, "remark": null}, {"card": 3, "number": 2, "remark": null}], "checkin": null, "answered": [2, 3], "questions": []}');


INSERT INTO trueup.steps VALUES (1, 1, 'operation', 'stripe.refund', 12, NULL, NULL, NULL, NULL, NULL, NULL, '{"8a1eaa3568d035f2": "asked"}', NULL);
INSERT INTO trueup.steps VALUES (2, 1, 'tool', 'some_plugin', NULL, 'unconfirmed', 'unverified', NULL, NULL, NULL, NULL, '{"ok": true}', NULL);
INSERT INTO trueup.steps VALUES (3, 1, 'earlier', 'stripe.refund', 6, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO trueup.steps VALUES (4, 1, 'earlier', 'stripe.refund', 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO trueup.steps VALUES (5, 1, 'earlier', 'stripe.refund', 5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);


INSERT INTO trueup.trueup_version VALUES ('0001');


INSERT INTO trueup.turns VALUES (1, 'c1', 'm1', 'bot', 'default', '2026-12-26 03:59:34.291339+13:45', 'Please refund me', NULL, 'Sorry about the lamp. I''ve refunded $120.00.', 'Sorry about the lamp.', '[{"end": 44, "kind": "wrong_amount", "text": "I''ve refunded $120.00.", "start": 22}]', 'Sorry about the lamp.

✓ The refund of $12.00 was issued. It can take several days to reach the account.
? The some_plugin step is not confirmed: its result was not verified.
? The refund of $12.00 is not confirmed yet. It may or may not have gone through, so please do not ask for it again. We are checking and will tell you.');


INSERT INTO trueup.webhooks VALUES ('stripe', 'evt_6', '2026-12-26 01:58:33.138103+13:45', 'refund.failed', NULL, 'reversed', 're_5', '{"id": "re_5", "amount": 1200, "charge": "ch_reversed", "object": "refund", "status": "failed", "created": 1798200813, "currency": "usd", "metadata": {"operation_key": "reversed"}, "failure_reason": "expired_or_canceled_card", "payment_intent": "pi_reversed"}');


INSERT INTO trueup.workers VALUES ('7ca8d04d9cdde047d7bc9c5c1d8a9058b5e99d4bc5b53dfd58dd4408f8a7152f', '["stripe.refund"]', '2026-12-26 03:59:33.85143+13:45');


SELECT pg_catalog.setval('trueup.acts_id_seq', 1, true);


SELECT pg_catalog.setval('trueup.cards_id_seq', 9, true);


SELECT pg_catalog.setval('trueup.checkins_id_seq', 1, true);


SELECT pg_catalog.setval('trueup.events_id_seq', 73, true);


SELECT pg_catalog.setval('trueup.evidence_id_seq', 33, true);


SELECT pg_catalog.setval('trueup.operations_id_seq', 16, true);


SELECT pg_catalog.setval('trueup.steps_id_seq', 6, true);


SELECT pg_catalog.setval('trueup.turns_id_seq', 1, true);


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


