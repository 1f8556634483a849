"""What only Discord can number: this application's card emojis, and its commands."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

import discord

from bot.engine.cards import Card

_COMMAND = re.compile(r"(?<![`\\])`/([a-z_ ]+)`")


@dataclass(frozen=True, slots=True)
class Markup:
    """Without either, a card's button has its label, and a command is plain code."""

    emojis: Mapping[Card, discord.PartialEmoji] = field(default_factory=dict)
    commands: Mapping[str, int] = field(default_factory=dict)

    def emoji(self, card: Card | None) -> discord.PartialEmoji | None:
        return None if card is None else self.emojis.get(card)

    def tappable(self, text: str) -> str:
        def mention(named: re.Match[str]) -> str:
            command = self.commands.get(named[1])
            return f"</{named[1]}:{command}>" if command else named[0]

        return _COMMAND.sub(mention, text) if "`/" in text else text


NO_MARKUP = Markup()
