"""The errors that Discord's REST API answers with."""

from typing import Any

Json = dict[str, Any]

_KNOWN = {
    10003: (404, "Unknown Channel"),
    10004: (404, "Unknown Guild"),
    10007: (404, "Unknown Member"),
    10008: (404, "Unknown Message"),
    10013: (404, "Unknown User"),
    10014: (404, "Unknown Emoji"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    20009: (400, "Explicit content cannot be sent to the desired recipient(s)"),
    20026: (403, "Your bot has been flagged by our anti-spam system for abusive behavior."),
    30008: (400, "Maximum number of emojis reached (2000)"),
    30046: (429, "Maximum number of edits to messages older than 1 hour reached."),
    40003: (400, "You are opening direct messages too fast"),
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged."),
    50001: (403, "Missing Access"),
    50005: (403, "Cannot edit a message authored by another user"),
    50006: (400, "Cannot send an empty message"),
    50007: (403, "Cannot send messages to this user"),
    50013: (403, "Missing Permissions"),
    50024: (400, "Cannot execute action on this channel type"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    50278: (403, "Cannot send messages to this user due to having no mutual guilds"),
    160004: (400, "A thread has already been created for this message"),
    160005: (403, "Thread is locked"),
    160006: (400, "Maximum number of active threads reached"),
    200000: (400, "Message was blocked by automatic moderation"),
    240000: (400, "Message blocked by harmful links filter"),
    400001: (403, "Access to file uploads has been limited for this guild"),
}


class ApiError(Exception):
    """An error answer. The status may be left out when the code is a known one."""

    def __init__(self, code: int = 0, *, status: int | None = None, **more: Any) -> None:
        usual_status, message = _KNOWN.get(code, (None, f"{status}: Error"))
        status = status or usual_status
        if status is None:
            raise ValueError(f"Give a status: none is known for the code {code}.")
        super().__init__(message)
        self.status = status
        self.body: Json = {"message": message, "code": code, **more}
        self.headers: dict[str, str] = {}


def invalid(field: str, rule: str) -> ApiError:
    """A 50035. Its `errors` nests the parts of the field's dotted path."""
    errors: Json = {"_errors": [{"code": "INVALID", "message": rule}]}
    for key in reversed(field.split(".")):
        errors = {key: errors}
    return ApiError(50035, errors=errors)


def require(condition: object, field: str, rule: str) -> None:
    """Answer 50035, naming the field, unless the condition holds."""
    if not condition:
        raise invalid(field, rule)


def require_length(value: Any, field: str, least: int, most: int) -> None:
    """Answer 50035 unless a string or list has a length in range. A missing one has none."""
    if not least <= len(value or ()) <= most:
        require(False, field, f"Must be between {least} and {most} in length.")
