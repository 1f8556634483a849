"""Offers what one person plays alone: the daily deal, and lessons."""
