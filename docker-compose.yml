# Trueup on PostgreSQL and Redis. The settings are in deploy/settings; see docs/deployment.md.
# To try it against the sandbox: docker compose --env-file deploy/sandbox.env --profile sandbox up

x-trueup: &trueup
  build: .
  restart: unless-stopped
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  stop_grace_period: 40s # longer than a lease, so that calls under way can finish
  volumes: ["./deploy/settings:/etc/trueup:ro"]
  environment:
    TRUEUP_DATABASE_URL: postgresql://trueup:${POSTGRES_PASSWORD:?set it to letters and digits}@postgres:5432/trueup
    TRUEUP_BROKER_URL: redis://redis:6379/0
    STRIPE_API_BASE: ${STRIPE_API_BASE:-https://api.stripe.com}
    STRIPE_API_KEY: ${STRIPE_API_KEY:?set it to a key that reads payments and writes refunds}
    STRIPE_WEBHOOK_SECRET: ${STRIPE_WEBHOOK_SECRET:?set it to the signing secret of the endpoint}
    BOT_TOKEN: ${BOT_TOKEN:?make one with openssl rand -hex 32}
    OPERATOR_TOKEN: ${OPERATOR_TOKEN:?make one with openssl rand -hex 32}
    SENTRY_DSN: ${SENTRY_DSN:-}
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }
  healthcheck: &sweeping
    test: [CMD, trueup, status, --sweeping]
    interval: 15s
    timeout: 10s
    start_period: 30s

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: trueup
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it to letters and digits}
    volumes: ["ledger:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the server that the image runs while it sets itself up listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, trueup]
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""] # its messages only say "look now"
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s
      retries: 30

  migrate:
    <<: *trueup
    command: [trueup, migrate]
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }
    healthcheck: { disable: true }

  beat:
    <<: *trueup
    command: [trueup, beat]

  worker:
    <<: *trueup
    command: [trueup, worker]
    deploy: { replicas: 2 }

  server:
    <<: *trueup
    command: [trueup, serve, --host, 0.0.0.0, --port, "8400"]
    ports: ["127.0.0.1:8400:8400"]
    healthcheck:
      <<: *sweeping
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8400/healthz?check=server')"]

  sandbox:
    build: .
    profiles: [sandbox]
    init: true
    command: [trueup, sandbox, --host, 0.0.0.0, --port, "8420", --webhooks, "http://server:8400/v1/webhooks/stripe"]
    ports: ["127.0.0.1:8420:8420"]
    healthcheck:
      <<: *sweeping
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8420/sandbox/refunds')"]

volumes:
  ledger:
