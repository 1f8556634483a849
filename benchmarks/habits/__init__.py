"""Simple habits that a person could fall into, to see whether any beats the hard player."""
