"""A chatbot's own table of tasks, with real constraints, beside a world."""

from datetime import UTC, datetime

import sqlalchemy as sa

WEDNESDAY = datetime(2026, 10, 14, 9, 30, tzinfo=UTC)
PEOPLE = {"priya": "Priya Nair", "sam": "Sam Okafor"}
COLUMNS = {name: name for name in ("id", "status", "due", "owner", "approver")}

TABLES = """
CREATE TABLE people (name text PRIMARY KEY);
INSERT INTO people VALUES ('dana'), ('sam'), ('priya'), ('lee');
CREATE TABLE tasks (
    id integer PRIMARY KEY,
    title text NOT NULL CHECK (title <> ''),
    status text NOT NULL CHECK (status IN ('open', 'review', 'done')),
    due date,
    owner text REFERENCES people,
    approver text,
    points integer
);
INSERT INTO tasks VALUES
    (7, 'Q4 plan', 'open', '2026-10-15', 'dana', 'dana', 1),
    (8, 'Vendor contract', 'open', '2026-10-15', 'sam', 'lee', 1);
CREATE TABLE writes (task integer);
CREATE TABLE markers (key text PRIMARY KEY, result text NOT NULL)
"""
COUNT_WRITES = {
    "sqlite": "CREATE TRIGGER counted AFTER UPDATE ON tasks BEGIN INSERT INTO writes VALUES (NEW.id); END",
    "postgresql": """
        CREATE FUNCTION count_write() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER AS
        $$ BEGIN INSERT INTO writes VALUES (NEW.id); RETURN NEW; END $$;
        CREATE TRIGGER counted AFTER UPDATE ON tasks FOR EACH ROW EXECUTE FUNCTION count_write()""",
}


class Tasks:
    def __init__(self, world):
        self.world = world
        self.ledger_schema = world.store.dialect.schema
        if self.ledger_schema:
            self.schema = f"{self.ledger_schema}_bot"
            world.sql(f"CREATE SCHEMA {self.schema}")
            self.url = f"{world.table['database_url']}?options=-csearch_path%3D{self.schema}"
        else:
            self.url = f"sqlite:///{world.folder}/tasks.db"
        self.engine = sa.create_engine(
            self.url.replace("postgresql:", "postgresql+psycopg:"), poolclass=sa.NullPool
        )
        for statement in [*TABLES.split(";"), COUNT_WRITES[self.engine.dialect.name]]:
            self.sql(statement)
        world.provider("tasks", type="records", url=self.url, table="tasks", columns=COLUMNS)

    def sql(self, text):
        with self.engine.begin() as connection:
            result = connection.exec_driver_sql(text)
            return result.all() if result.returns_rows else None

    def trigger(self, body, when="BEFORE UPDATE"):
        """On PostgreSQL."""
        self.sql(
            f"CREATE FUNCTION rule() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN {body} END $$;"
            f"CREATE TRIGGER a_rule {when} ON tasks FOR EACH ROW EXECUTE FUNCTION rule()"
        )

    def get(self, column, task=7):
        return str(self.sql(f"SELECT {column} FROM tasks WHERE id = {task}")[0][0])

    def writes(self):
        return self.sql("SELECT count(*) FROM writes")[0][0]

    def submit(self, verb, task=7, key="k1", actor="dana", **params):
        return self.world.ledger.submit(
            f"tasks.{verb}", {"id": task} | params, key=key, actor=actor, conversation="c1"
        )


def task_card(task=7, key="plan", question="Q4 plan, due Thu 15 Oct", **more):
    options = [
        {"kind": kind, "action": f"tasks.{kind}", "params": {"id": task}}
        for kind in ("complete", "reschedule", "reassign")
    ]
    options[2]["people"] = PEOPLE
    return {"key": key, "decider": "dana", "question": question, "options": options} | more


def refund_card(key="refund", amount=1200, payment="pi_1", **more):
    params = {"payment": payment, "amount": amount, "currency": "usd"}
    options = [{"kind": "approve", "action": "stripe.refund", "params": params}]
    return {
        "key": key,
        "decider": "dana",
        "question": f"Approve a ${amount / 100:.2f} refund?",
        "options": options,
    } | more


def ruling_card(key="renew", question="Renew the analytics subscription?", **more):
    return {
        "key": key,
        "decider": "dana",
        "question": question,
        "options": [{"kind": "approve"}, {"kind": "reject"}],
    } | more
