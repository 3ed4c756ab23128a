"""The benchmark's parts. `benches/run.py` is its command, and `benches/README.md` its manual."""
