"""Tables: seats, deadlines and chips round a game, with one way in."""
