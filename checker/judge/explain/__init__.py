"""Put verdicts into words. Nothing here can change a score."""
