"""Which snapshots are frames. rule.py has the rule, and cutter.py applies it."""
