"""The benchmarks that `scripts/bench` runs. Each checks its result row by row."""
