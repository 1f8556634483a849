"""Card Night: three card games for Discord."""

from bot import released

released.install()
