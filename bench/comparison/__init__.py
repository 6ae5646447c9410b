"""The parts of compare.py: what can be measured, the cases, and the tables."""
