"""`python killed.py FOLDER WORK` kills some work at each of its lines in turn.

Each try is a child process, in a copy of FOLDER/before named FOLDER/<number>. The last one ends.
"""

import asyncio
import os
import shutil
import signal
import sys
from datetime import date
from itertools import count
from pathlib import Path

from bot.storage import backup, database, files, guilds, schema, wipe

DATABASE, COPY, TODAY = Path("cardnight.db"), Path("copy.db"), date(2030, 1, 1)
WORK = {
    "restore": lambda: backup.restore(COPY, DATABASE),
    "back_up": lambda: backup.back_up(DATABASE, COPY),
    "back_up_daily": lambda: backup.back_up_daily(DATABASE, TODAY),
    "migrate": lambda: schema.migrate(DATABASE),
    "purge": lambda: asyncio.run(purge()),
    "wipe": lambda: asyncio.run(wipe_file()),
}
FILES = {module.__file__ for module in (backup, files, schema)}
UNTRACED = ("sole_use", "flushed_as_written", "flush", "empty")
TRACED = {
    "purge": lambda code: code.co_name == "_purge_one",
    "wipe": lambda code: code.co_filename == wipe.__file__,
}


def in_files(code):
    return code.co_filename in FILES and code.co_name not in UNTRACED


async def purge():
    await (live := database.Database(DATABASE)).open()
    await guilds.GuildStore(live).purge(guilds.KEPT_AFTER_REMOVAL)


async def wipe_file():
    await (live := database.Database(DATABASE)).open()
    await wipe.wipe_file(live)


def die_at(line, traced):
    lines = count()

    def trace(frame, event, _):
        if event == "line" and next(lines) == line:
            os.kill(os.getpid(), signal.SIGKILL)
        return trace if traced(frame.f_code) else None

    sys.settrace(trace)


def main(folder, work, traced):
    for line in count():
        os.chdir(shutil.copytree(folder / "before", folder / str(line)))
        if not (child := os.fork()):
            die_at(line, traced)
            work()
            os._exit(0)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if status != -signal.SIGKILL:
            sys.exit(status)


if __name__ == "__main__":
    main(Path(sys.argv[1]), WORK[sys.argv[2]], TRACED.get(sys.argv[2], in_files))
