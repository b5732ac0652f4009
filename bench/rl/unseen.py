"""The episodes that both sides are judged on. A run's own seeds are all under 2**31."""

UNSEEN_SEEDS = range(2**31, 2**31 + 1000)
