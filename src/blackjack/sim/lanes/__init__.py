"""A second kernel, for plain averages of one hand played alone.

It is several times as fast as `sim.kernel` a round, but cannot take the luck out.
"""
