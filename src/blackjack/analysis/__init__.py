"""Exact values, charts, counting, the simulator, plans and real sessions."""
