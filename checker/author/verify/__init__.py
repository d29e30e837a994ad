"""Prove a course sound. Each module looks for one kind of fault, and none stops at the first."""
