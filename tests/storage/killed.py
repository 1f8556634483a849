"""`python killed.py FOLDER WORK` kills some work at each of its lines in turn.

Each try is a child process, in a copy of FOLDER/before named FOLDER/<number>. The last one ends.
"""

import os
import shutil
import signal
import sys
from datetime import date
from itertools import count
from pathlib import Path

from bot.storage import backup, partial, schema

DATABASE, COPY, TODAY = Path("cardnight.db"), Path("copy.db"), date(2030, 1, 1)
WORK = {
    "restore": lambda: backup.restore(COPY, DATABASE),
    "back_up": lambda: backup.back_up(DATABASE, COPY),
    "back_up_daily": lambda: backup.back_up_daily(DATABASE, TODAY),
    "migrate": lambda: schema.migrate(DATABASE),
}
FILES = {module.__file__ for module in (backup, partial, schema)}


def die_at(line):
    lines = count()

    def trace(frame, event, _):
        if event == "line" and next(lines) == line:
            os.kill(os.getpid(), signal.SIGKILL)
        return trace if frame.f_code.co_filename in FILES else None

    sys.settrace(trace)


def main(folder, work):
    for line in count():
        os.chdir(shutil.copytree(folder / "before", folder / str(line)))
        if not (child := os.fork()):
            die_at(line)
            work()
            os._exit(0)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if status != -signal.SIGKILL:
            sys.exit(status)


if __name__ == "__main__":
    main(Path(sys.argv[1]), WORK[sys.argv[2]])
