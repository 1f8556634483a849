"""The words with which a reader may say when a night begins."""

from babel.dates import get_day_names, get_month_names

from bot.engine.folding import fold
from bot.ui.language import ENGLISH, pgettext, spoken


def calendar_words() -> dict[str, str]:
    """The English for each of the spoken language's days and months, by its folded form."""
    words = {
        pgettext("typed time", "today"): "today",
        pgettext("typed time", "tomorrow"): "tomorrow",
        # Translators: the word before a clock time, as in “fri at 20:00”.
        pgettext("typed time", "at"): "at",
    }
    for names_of in (get_month_names, get_day_names):
        english = names_of("abbreviated", locale=ENGLISH)
        for width in ("wide", "abbreviated"):
            for context in ("format", "stand-alone"):
                names = names_of(width, context, spoken())
                words |= {name: english[at].lower() for at, name in names.items()}
    return {fold(word): meaning for word, meaning in words.items()}
