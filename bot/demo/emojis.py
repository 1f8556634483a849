"""Shows the cards on buttons, since SimCord drops the picture of an emoji that the bot uploads."""

from typing import Any

from simcord import Env
from simcord.backend.cdn import CDN_BASE
from simcord.components import walk_components

from bot.engine.cards import card_name
from bot.ui.pictures.emoji import EMOJI_CARDS, emoji_name, emoji_png

_CARDS = {emoji_name(card): card for card in EMOJI_CARDS}


def supply_pictures(env: Env) -> None:
    for emoji in env.backend.application_emojis.values():
        url = f"{CDN_BASE}/emojis/{emoji.id}.png"
        if emoji.name in _CARDS and env.backend.cdn.get(url) is None:
            env.backend.cdn._blobs[url] = emoji_png(_CARDS[emoji.name])


def name_as_cards(snapshot: dict[str, Any]) -> None:
    """Renames each card's emoji, since a page gives that name to screen readers."""
    for message in snapshot["messages"].values():
        for part in walk_components(message["components"]):
            for holder in (part, *part.get("options", ())):
                if (emoji := holder.get("emoji")) and emoji.get("name") in _CARDS:
                    emoji["name"] = card_name(_CARDS[emoji["name"]])
