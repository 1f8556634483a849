"""What cards are called. Anybody may type the words of any language."""

from bot.engine.card_words import en, fi, ru, tr

CARD_WORDS = {"en": en.WORDS, "fi": fi.WORDS, "ru": ru.WORDS, "tr": tr.WORDS}
