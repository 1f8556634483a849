"""`cardnight`, with minutes cut to seconds. SIGUSR1 freezes it, and SIGUSR2 stops its delivery."""

import signal
import time

from bot.cli import main
from bot.delivery import watchdog
from bot.delivery.api.rate_limit import RateLimit
from bot.hosting import health, pulse

pulse.STUCK_SECONDS, health.PULSE_SECONDS = 3, 0.1
watchdog.LATE_SECONDS = watchdog.STALLED_SECONDS = watchdog._LOOK_EVERY = 0.2

if __name__ == "__main__":
    signal.signal(signal.SIGUSR1, lambda *_: time.sleep(60))
    signal.signal(signal.SIGUSR2, lambda *_: setattr(RateLimit, "_seconds_to_wait", lambda _: 60))
    main()
