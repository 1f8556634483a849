"""Decodes people's files, and makes text safe to print in a terminal."""

from json import detect_encoding

UNREADABLE = "\N{REPLACEMENT CHARACTER}"
_JOINERS = "\u200c\u200d"  # Unseen, but part of Persian words and of emoji.


def decode(data: bytes) -> str:
    """Reads UTF-8, 16 or 32, with or without a byte order mark. Bad bytes become `UNREADABLE`."""
    text = data.decode(detect_encoding(data), errors="replace")
    # PowerShell's `>>` appends UTF-16 to a file of any encoding.
    return text.replace("\0", "").replace("\N{BYTE ORDER MARK}", "")


def one_line(text: str) -> str:
    """Escapes whatever could begin a line, move the cursor or turn the text around."""
    return "".join(
        char if char.isprintable() or char in _JOINERS else ascii(char)[1:-1] for char in text
    )
