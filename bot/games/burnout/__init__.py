"""Russian Burnout: a rummy played for a pot."""
