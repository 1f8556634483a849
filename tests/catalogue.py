"""`make catalogue`: gathers every message of the source for translators."""

from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

ROOT = Path(__file__).parents[1]
TEMPLATE = ROOT / "bot/ui/catalogues/cardnight.pot"
KEYWORDS = {"_": None, "N_": None, "counted": (1, 2), "pgettext": ((1, "c"), 2)}


def extracted(*folders):
    catalogue = Catalog(fuzzy=False)
    for folder in folders or (ROOT / "bot", ROOT / "cogs"):
        found = extract_from_dir(folder, keywords=KEYWORDS, comment_tags=["Translators:"])
        for _, _, message, comments, context in found:
            catalogue.add(message, auto_comments=comments, context=context)
    return catalogue


def template():
    """With no dates or line numbers, so that it changes only when the words do."""
    write_po(file := BytesIO(), extracted(), no_location=True, omit_header=True, sort_output=True)
    return file.getvalue()


if __name__ == "__main__":
    TEMPLATE.write_bytes(template())
