FROM python:3.13-slim AS build
WORKDIR /source
COPY pyproject.toml requirements.lock README.md LICENSE trueup_command.py ./
COPY trueup trueup
COPY ledger ledger
COPY executors executors
COPY worker worker
RUN python -m venv /opt/trueup && /opt/trueup/bin/pip install --no-cache-dir --constraint requirements.lock .

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home trueup
COPY --from=build /opt/trueup /opt/trueup
ENV PATH=/opt/trueup/bin:$PATH TRUEUP_CONFIG=/etc/trueup/trueup.toml PYTHONUNBUFFERED=1
USER 10001
HEALTHCHECK --interval=15s --timeout=10s --start-period=30s CMD ["trueup", "status", "--sweeping"]
CMD ["trueup", "run"]
