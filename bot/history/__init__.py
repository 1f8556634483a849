"""Looks back on finished games: replays, reviews, stats and rankings."""
