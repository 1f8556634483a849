"""The `cardnight` command."""
