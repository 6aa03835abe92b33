"""Runs programs in CPython. Each line of the input is a program, and each of the output its outcome, in JSON."""

import json
import signal
import sys
import traceback
import warnings
from typing import Any

FILE = "program.py"


def outcome(source: str) -> dict[str, Any]:
    printed: list[str] = []

    def keep(*parts: object, sep: str = " ") -> None:
        printed.append(sep.join(str(part) for part in parts))

    # Nothing handles the signal, so a program that never ends stops the test.
    signal.setitimer(signal.ITIMER_VIRTUAL, 3)
    try:
        exec(compile(source, FILE, "exec"), {"__name__": "__main__", "print": keep})  # noqa: S102
    except Exception as error:  # noqa: BLE001
        lines = [
            frame.lineno
            for frame in traceback.extract_tb(error.__traceback__)
            if frame.filename == FILE
        ]
        return {
            "printed": printed,
            "error": type(error).__name__,
            "line": lines[-1] if lines else 0,
            "message": str(error),
        }
    return {"printed": printed}


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for line in sys.stdin:
        print(json.dumps(outcome(json.loads(line))), flush=True)
