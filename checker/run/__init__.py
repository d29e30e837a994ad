"""Start workers, hold them to their limits, and collect what they answer."""
