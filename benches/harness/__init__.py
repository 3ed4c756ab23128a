"""The benchmark's parts. `benches/run.py` is its command, and `docs/benchmarks.md` its manual."""
