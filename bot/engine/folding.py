"""Folds typed text to a plain form, so that spellings compare equal on any keyboard."""

import re
import unicodedata

# Phones offer other shapes of the signs. Then come letters that only a computer can tell from
# Latin ones. Cyrillic Т and К are not among them, since they have meanings of their own.
_ALIKE = str.maketrans("♧♢♡❤♤’ʼ‐–ıасеорхуѕіјԁһακτ", "♣♦♥♥♠''--iaceopxysijdhakt", "`")
_UNSEEN = ("Mn", "Me", "Cf")
_WORD = re.compile(r"[^\s,;]+|[,;]")
_APOSTROPHE = re.compile(r"'(?!s\b)")


def words_of(text: str) -> list[tuple[str, str]]:
    """Returns each word both folded and as typed. A comma is a word, since it ends a card."""
    folded = ((fold(word), word) for word in _WORD.findall(text))
    return [(plain or ",", word) for plain, word in folded if plain or word in ",;"]


def fold(word: str) -> str:
    """Returns the word without case, accents, other scripts' digits, or outer punctuation."""
    if word.isascii() and word.isalnum():
        return word.lower()
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKC", word).casefold())
    plain = "".join(
        str(unicodedata.decimal(char, char))
        for char in letters.translate(_ALIKE).replace("🔟", "10")
        if unicodedata.category(char) not in _UNSEEN
    )
    marks = "".join(char for char in plain if _is_punctuation(char))
    # A compatibility form may have turned into a space or a comma.
    return " ".join(_WORD.findall(_APOSTROPHE.sub("", plain.strip(marks))))


def _is_punctuation(char: str) -> bool:
    """Returns whether this is punctuation other than a dash: `7c - 9c` may mean three cards."""
    return unicodedata.category(char) in ("Po", "Pi", "Pf", "Ps", "Pe")
