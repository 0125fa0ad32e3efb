"""The bot's end of the worker process, which is started when it is first needed and again whenever it has died."""

import pickle
import subprocess
import threading
from contextlib import suppress

from bot.children import child_command, child_environment
from bot.drawing.svg import Svg

MOST_SECONDS = 20


class WorkerDied(Exception):
    """It crashed, was killed, or took too long over a picture."""


class Rasteriser:
    """For one thread, which it blocks."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None

    def png(self, svg: Svg, width: int) -> bytes:
        if self.process is None or self.process.poll() is not None:
            self.stop()
            self.process = _start()
        process = self.process
        assert process.stdin
        assert process.stdout
        watchdog = threading.Timer(MOST_SECONDS, process.kill)
        watchdog.start()
        try:
            pickle.dump((svg.source, [str(font) for font in svg.fonts], width), process.stdin)
            process.stdin.flush()
            return bytes(pickle.load(process.stdout))
        except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
            self.stop()
            raise WorkerDied(f"its status was {process.returncode}") from error
        finally:
            watchdog.cancel()

    def stop(self) -> None:
        process, self.process = self.process, None
        if process:
            # Leaving the `with` closes its pipes and reaps it.
            with suppress(OSError), process:
                process.kill()


def _start() -> subprocess.Popen[bytes]:
    # What it says as it fails may quote a picture, and so a secret.
    return subprocess.Popen(
        child_command("bot.drawing.worker"),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=child_environment(),
    )
