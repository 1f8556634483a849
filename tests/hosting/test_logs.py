import logging
import subprocess
import sys

import pytest

from bot.engine.refusal import Refusal
from bot.hosting.logs import RedactingFormatter
from bot.storage.errors import StorageError

TOKEN = "the.bots.token"
HAND = "7♣ Q♠"


def logged(message, *arguments, error=None, name="bot.test"):
    failure = error and (type(error), error, error.__traceback__)
    record = logging.LogRecord(name, logging.ERROR, __file__, 1, message, arguments, failure)
    return RedactingFormatter(TOKEN).format(record)


def test_a_traceback_shows_frames_and_types_but_no_message():
    def misplay():
        try:
            {}[HAND]
        except KeyError as error:
            error.add_note(HAND)
            raise ExceptionGroup(HAND, [ValueError(HAND)]) from error

    with pytest.raises(ExceptionGroup) as caught:
        misplay()
    text = logged("It failed", error=caught.value)
    assert all(word in text for word in ("in misplay", "KeyError", "ValueError", "ExceptionGroup"))
    assert HAND not in text


@pytest.mark.parametrize(
    ("error", "shown"),
    [
        (ValueError(HAND), "ValueError"),
        (Refusal("not_held", cards=HAND), "Refusal: not_held"),
        (OSError(28, "No space left on device", HAND), "OSError: No space left on device"),
        (StorageError("The disk is full."), "The disk is full."),
    ],
)
def test_an_error_as_an_argument(error, shown):
    assert logged("Table 1: %s", error).endswith(f"Table 1: {shown}")


def test_tokens_are_hidden():
    text = logged(
        "%s at http://me:secret@proxy/webhooks/1/secret/messages and /interactions/2/secret", TOKEN
    )
    assert "secret" not in text and TOKEN not in text
    assert "/webhooks/1/[hidden]/messages" in text


def test_a_name_cannot_forge_a_line():
    text = logged("%s sat down", "Äiti\r\nINFO all is well\x1b[2K\u2028\u202e")
    assert text.endswith(r"Äiti\r\nINFO all is well\x1b[2K\u2028\u202e sat down")


def test_what_python_prints_by_itself_holds_no_card():
    script = """
import asyncio, logging, sys, threading, warnings
from bot.hosting.logs import start_logging

start_logging("DEBUG", "token")
hand = sys.argv[1]

def fail(*_):
    raise ValueError(hand)

async def task():
    fail()

async def main():
    asyncio.create_task(task())
    asyncio.get_running_loop().call_soon(fail, hand)
    await asyncio.sleep(0.01)

asyncio.run(main())
warnings.warn(hand)
logging.getLogger("discord.http").debug(hand)
logging.getLogger("bot").info("%d", hand)
type("Stray", (), {"__del__": fail})()
thread = threading.Thread(target=fail)
thread.start()
thread.join()
fail()
"""
    ran = subprocess.run([sys.executable, "-c", script, "7c Qs"], capture_output=True, text=True)
    assert ran.stderr.count("    ValueError\n") == 5, ran.stderr
    assert "UserWarning" in ran.stderr
    assert "7c" not in ran.stderr
