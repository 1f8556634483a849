"""Names the errors that a host can put right. Each message is one line, and quotes no secret."""


class SettingsError(Exception):
    """A setting is missing or makes no sense."""


class LoginError(Exception):
    """Discord cannot be reached, or will not have the bot."""
