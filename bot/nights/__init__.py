"""Seats an evening's people and scores it. It knows nothing of Discord."""
