"""What can be known to be wrong with a translation without knowing its language."""

import re
from collections import Counter, defaultdict
from string import Formatter
from unittest.mock import patch

from simcord.components import walk_components

from bot.delivery.api.payloads import lay_out
from bot.engine.cards import RANKS, card_name, pack
from bot.engine.notation import Named, read, read_cards, read_claim, read_keyword, read_rank
from bot.engine.refusal import Refusal
from bot.ui.pictures import band_of, board, render
from bot.ui.pictures import text as lettering
from bot.ui.screen import Picture
from bot.ui.text import NAME_LENGTH, keyword, rank_word
from cogs.valepaska.words import claimed, in_short

LABEL, DESCRIPTION, COMMAND, PLAIN_MESSAGE, LAYOUT, ALT = 80, 100, 8000, 2000, 4000, 1024
_COULD_BE_A_LABEL = 45
_MENTION = re.compile(r"`/[a-z_]+(?: [a-z_]+)?(?=[` ])")
_NAMED = re.compile(r"\*\*.+?\*\*|`.+?`")
_LIMITS = {"label": LABEL, "placeholder": 150, "description": DESCRIPTION}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def message_faults(message, plurals):
    english, translated = forms(message.id)[-1], forms(message.string or "")
    if not all(translated) or len(translated) != (plurals if message.pluralizable else 1):
        yield "missing"
        return
    for text in translated:
        yield from _form_faults(english, text, message.context or "")


def _form_faults(english, text, context):
    try:
        if _placeholders(text) != _placeholders(english):
            yield f"placeholders must be {sorted(name for name, *_ in _placeholders(english))}"
    except ValueError:
        yield "placeholders: a brace is unmatched"
    if text.count("`") % 2 or text.count("**") % 2 or text.replace("**", "").count("*") % 2:
        yield "markdown: a ` or * is unmatched"
    if "*" in text and "*" not in english:
        yield "markdown: the English has none, so it may be shown as it is"
    if set(_MENTION.findall(text)) != set(_MENTION.findall(english)):
        yield "mentions of commands must stay in English, in backticks"
    if text != text.strip() or text.count("\n") != english.count("\n"):
        yield "spaces at an end, or a line break"
    could_be_label = len(english) <= _COULD_BE_A_LABEL and not english.endswith((".", ":", "?"))
    limit = LABEL if could_be_label and "**" not in english else PLAIN_MESSAGE
    if len(re.sub(r"\{\w+\}", "0000", text.replace("{name}", "n" * NAME_LENGTH, 1))) > limit:
        yield f"longer than {limit} characters"
    if context.endswith(" name") and not _is_name(text):
        yield "a name is 1 to 32 lower-case letters, digits, - or _"


def _placeholders(text):
    return {tuple(field) for _, *field in Formatter().parse(text) if field[0] is not None}


def _is_name(text):
    return bool(re.fullmatch(r"[-\w]{1,32}", text)) and text == text.lower()


def naming_faults(catalogue):
    """A sentence must call a button or an option what the reader sees it called."""
    names = defaultdict(set)
    for one in catalogue:
        if one.context == "option name":
            names[f"`{one.id}`"].add(f"`{one.string}`")
        elif not one.pluralizable and one.id[:1].isupper():
            names[f"**{one.id}**"].add(f"**{one.string}**")
    for one in catalogue:
        for named in names.keys() & set(_NAMED.findall(forms(one.id)[-1])) - {one.id}:
            for text in filter(None, forms(one.string or "")):
                if names[named].isdisjoint(_NAMED.findall(text)):
                    yield f"“{text}” must say {' or '.join(sorted(names[named]))}"


def command_faults(commands):
    """`commands` is what a sync would send, with every language's localisations."""
    yield from _sibling_faults(commands, "")
    for command in commands:
        if _characters(command) > COMMAND:
            yield f"/{command['name']}: over {COMMAND} characters in all"


def _sibling_faults(siblings, path):
    english = {one["name"] for one in siblings}
    used = Counter(pair for one in siblings for pair in one.get("name_localizations", {}).items())
    for one in siblings:
        here = f"{path} {one['name']}".strip()
        for locale, name in one.get("name_localizations", {}).items():
            if used[locale, name] > 1 or name in english - {one["name"]}:
                yield f"/{here}: the name {name} is taken by another beside it"
        choices = (name for choice in one.get("choices", ()) for name in _texts(choice, "name"))
        for text in (*_texts(one, "description"), *choices):
            if len(text) > DESCRIPTION:
                yield f"/{here}: longer than {DESCRIPTION} characters: {text}"
        yield from _sibling_faults(one.get("options", ()), here)


def _texts(node, field):
    return [str(node.get(field, "")), *node.get(f"{field}_localizations", {}).values()]


def _characters(node):
    """Discord counts the longest localisation of each field."""
    own = sum(max(map(len, _texts(node, field))) for field in ("name", "description", "value"))
    return own + sum(map(_characters, (*node.get("options", ()), *node.get("choices", ()))))


def screen_faults(screens):
    for name, screen in screens.items():
        pictures = [block for block in screen.blocks if isinstance(block, Picture)]
        bare = type(screen)(tuple(one for one in screen.blocks if not isinstance(one, Picture)))
        parts = list(walk_components(lay_out(bare)[0].to_components()))
        if sum(len(part.get("content", "")) for part in parts) > LAYOUT:
            yield f"{name}: longer than {LAYOUT} characters"
        if any(len(picture.alt) > ALT for picture in pictures):
            yield f"{name}: alt text longer than {ALT} characters"
        for part in parts:
            for one in (part, *part.get("options", ())):
                for field, limit in _LIMITS.items():
                    if len(one.get(field) or "") > limit:
                        yield f"{name}: {field} longer than {limit} characters: {one[field]}"


def picture_faults(screens):
    """Lettering shrinks a little to fit, and is then cut."""
    for line, (name, drawn) in lettered(screens).items():
        if drawn != line:
            yield f"{name}: “{line}” is cut to “{drawn}” in the picture"


def lettered(screens):
    """Each line in their pictures, with a screen and what it draws of it, cut if it ever is."""
    fitted, lines = lettering._fitted, {}

    def watched(line, size, room):
        drawn, size = fitted(line, size, room)
        if drawn != line or line not in lines:
            lines[line] = name, drawn
        return drawn, size

    for kept in (band_of, lettering._label, lettering.name_tag, board._plaque, board._heap):
        kept.cache_clear()
    with patch.object(lettering, "_fitted", watched):
        for name, screen in screens.items():  # noqa: B007
            for picture in (block for block in screen.blocks if isinstance(block, Picture)):
                render(picture.scene, language=picture.language)
    return lines


def font_faults(catalogue):
    """Any message may come to be in a picture, so all of the language's letters are needed."""
    texts = (text for message in catalogue if message.id for text in forms(message.string or ""))
    for letter in sorted(set("".join(texts))):
        if letter.isalpha() and lettering.drawable(letter) != letter:
            yield f"the font has no {letter}"


def typing_faults():
    """Each card, rank and claim as the spoken language shows it must read as itself."""
    wanted = [(read_cards, card_name(card), (card,)) for card in pack(jokers=1)]
    wanted += [(read_keyword, keyword(word), word) for word in ("best", "done")]
    for rank in RANKS:
        wanted += [(read_rank, rank_word(rank, plural), rank) for plural in (False, True)]
        for count in range(1, 5):
            for text in (claimed(count, rank), in_short(count, rank)):
                wanted += [(read, text, (Named(rank),) * count), (read_claim, text, (rank, count))]
    for reader, text, meaning in wanted:
        try:
            understood = reader(text)
        except Refusal as refusal:
            understood = refusal.reason
        if understood != meaning:
            yield f"“{text}” cannot be typed back: {reader.__name__} gives {understood}"
