"""Runs a pasted solver. Standard input, and every file that does not exist, is the map."""

import builtins
import io
import os
import sys
import time
import traceback
import types
from collections.abc import Callable
from typing import IO, Any

MAP_FILE = "/tmp/input.txt"
TOOL = sys.monitoring.DEBUGGER_ID
# Watching the clock slows a run down, so a long one is left to the page to stop.
LONGEST_WATCHED = 5.0

real_open = io.open
sys.monitoring.use_tool_id(TOOL, "minecart")


class OutOfTime(BaseException):
    pass


class Stream(io.TextIOBase):
    def __init__(self, emit: Callable[[str], None]) -> None:
        self.emit = emit

    def write(self, text: str) -> int:
        self.emit(text)
        return len(text)


def open_map(file: Any, mode: str = "r", *args: Any, **options: Any) -> IO[Any]:
    is_map = file in (0, "/dev/stdin") or (
        not isinstance(file, int) and "r" in mode and not os.path.isfile(file)
    )
    return real_open(MAP_FILE if is_map else file, mode, *args, **options)


def run(
    source: str, text: str, seconds: float, out: Callable[[str], None], err: Callable[[str], None]
) -> str:
    deadline = time.monotonic() + seconds

    def on_jump(code: types.CodeType, *_: int) -> object:
        if code.co_filename != "day13.py":
            return sys.monitoring.DISABLE
        if time.monotonic() > deadline:
            raise OutOfTime
        return None

    with real_open(MAP_FILE, "w") as file:
        file.write(text)
    builtins.open = io.open = open_map
    sys.stdin, sys.stdout, sys.stderr = real_open(MAP_FILE), Stream(out), Stream(err)
    sys.argv = ["day13.py", MAP_FILE]
    sys.modules.pop("fileinput", None)
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.__file__ = "day13.py"
    sys.monitoring.register_callback(TOOL, sys.monitoring.events.JUMP, on_jump)
    sys.monitoring.set_events(TOOL, sys.monitoring.events.JUMP if seconds < LONGEST_WATCHED else 0)
    try:
        exec(compile(source, "day13.py", "exec"), main.__dict__)  # noqa: S102
    except OutOfTime:
        return "timed_out"
    except SystemExit as stop:
        if isinstance(stop.code, str):
            err(stop.code)
        return "failed" if stop.code else "succeeded"
    except BaseException as error:  # noqa: BLE001
        frames = error.__traceback__ and error.__traceback__.tb_next
        err("".join(traceback.format_exception(type(error), error, frames)))
        return "failed"
    finally:
        sys.monitoring.set_events(TOOL, 0)
    return "succeeded"
