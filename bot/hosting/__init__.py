"""Runs the process: settings, login, signals, logs, health and chores."""
