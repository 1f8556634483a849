"""Seeded scripts that fit the hard players' weights. They need the `bench` extra."""
