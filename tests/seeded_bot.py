"""`cardnight`, with deals and computers' choices that follow from LOOPBACK_SEED.

A worker process imports this file too, so its computers are seeded as well.
"""

import os
import secrets
from random import Random

from bot.cli import main
from bot.tables import lobby, thinker

source, start = Random(os.environ["LOOPBACK_SEED"]), lobby.start
secrets.token_hex = lambda size: source.randbytes(size).hex()
thinker.Random = lambda: Random(source.random())
# The real salt is the id of the tap on Start, which carries the time.
lobby.start = lambda draft, user, salt: start(draft, user, "seeded" if salt.isdigit() else salt)

if __name__ == "__main__":
    main()
