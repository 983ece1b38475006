"""Real processes under load and real faults, and a judge of what came of it. See scripts/chaos."""
