"""Runs a solver as the command `python3 FILE` would.

The worker resets the interpreter's memory before each run, so nothing here has to be undone.
"""

import _functools
import asyncio
import atexit
import functools
import importlib
import json
import os
import random
import re
import signal
import sys
import time
import traceback
import types
import warnings
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any, NoReturn

TOP = "/solver/"
RESULT_FILE = "/result.json"


class EventLoop(asyncio.BaseEventLoop):
    """Pyodide's own loop cannot block, as `asyncio.run` must. This one has no sockets, and skips waits."""

    def __init__(self) -> None:
        super().__init__()
        self._selector, self.skipped = self, 0.0

    def time(self) -> float:
        return super().time() + self.skipped

    def select(self, timeout: float | None) -> list[Any]:
        self.skipped += timeout or 0
        return []

    def _process_events(self, events: list[Any]) -> None:
        pass

    def _write_to_self(self) -> None:
        pass


class LastFinder:
    """The last place that an import looks in."""

    @staticmethod
    def find_spec(name: str, package: Any, *_: Any) -> ModuleSpec | None:
        # numpy is large, so it is fetched only when it is wanted.
        if name == "numpy":
            leave(0, needs_numpy=True)
        if package is not None or name in sys.stdlib_module_names:
            return None
        # We see neither the user's PYTHONPATH nor their links, so a module may be in any of their folders.
        above = [str(folder) for folder in Path(sys.argv[0]).parents if f"{folder}/".startswith(TOP)]
        others = (folder for folder, _, files in os.walk(TOP) if f"{name}.py" in files)
        return PathFinder.find_spec(name, above) or PathFinder.find_spec(name, list(others))


def set_up() -> None:
    # In C, a cached function uses the browser's small stack for each call. The Python version uses none.
    del _functools._lru_cache_wrapper
    importlib.reload(functools)

    asyncio._set_running_loop(None)
    with warnings.catch_warnings(action="ignore"):
        asyncio.set_event_loop_policy(None)
    asyncio.run = asyncio.runners.run
    asyncio.new_event_loop = asyncio.events.new_event_loop = EventLoop
    asyncio.set_event_loop(EventLoop())
    time.sleep = lambda seconds: None
    sys.stdout.reconfigure(line_buffering=False)
    sys.meta_path.append(LastFinder)
    sys.path.remove("")


def import_all(names: list[str]) -> None:
    """The standard library is compiled on import, which is too slow to repeat in each run."""
    for name in names:
        try:
            importlib.import_module(name)
        except ImportError:
            continue


def leave(status: int, **result: Any) -> NoReturn:
    sys.settrace(None)
    for stream in (sys.stdout, sys.__stdout__, sys.__stderr__):
        try:
            stream.flush()
        except (AttributeError, OSError, ValueError):
            continue
    modules = [
        name
        for name, module in list(sys.modules.items())
        if str(getattr(module, "__dict__", {}).get("__file__")).startswith("/lib/")
    ]
    file = os.open(RESULT_FILE, os.O_WRONLY | os.O_CREAT)
    os.write(file, json.dumps({**result, "modules": modules}).encode())
    os._exit(status)


def find_loop(frame: types.FrameType | None, seconds: float) -> None:
    """Lets the solver go on for a moment. The loop that does not end is the outermost that still turns."""
    frames = [frame for frame, _ in traceback.walk_stack(frame) if frame.f_code.co_filename.startswith(TOP)]
    if not frames:
        leave(1)
    deadline = time.monotonic() + seconds
    lines_run: dict[types.FrameType, set[int]] = {}

    def trace(frame: types.FrameType, event: str, _: Any) -> Any:
        if event == "line":
            lines_run.setdefault(frame, set()).add(frame.f_lineno)
        if time.monotonic() > deadline:
            outermost = next((frame for frame in reversed(frames) if frame in lines_run), frames[0])
            line = min(lines_run.get(outermost, [outermost.f_lineno]))
            leave(1, place={"path": outermost.f_code.co_filename, "line": line, "error": None})
        return trace if frame in frames else None

    for watched in frames:
        watched.f_trace = trace
    sys.settrace(trace)


def place_of(error: BaseException) -> dict[str, Any] | None:
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
    own = [(path, line) for path, line in places if path.startswith(TOP) and line]
    text = f"{type(error).__name__}: {error}".removesuffix(": ")
    return {"path": own[-1][0], "line": own[-1][1], "error": text} if own else None


def run(argv: list[str], watch_seconds: float) -> NoReturn:
    path, folder = argv[0], os.path.dirname(argv[0])
    signal.signal(signal.SIGUSR1, lambda _, frame: find_loop(frame, watch_seconds))
    signal.signal(signal.SIGUSR2, lambda *_: leave(1))
    random.seed()
    sys.argv = argv
    sys.path.insert(0, folder)
    # We have imported more than Python does at its start, and that must not hide the solver's own modules.
    for name in os.listdir(folder):
        if name.endswith(".py"):
            sys.modules.pop(name.removesuffix(".py"), None)
    with open(path, "rb") as file:
        source = file.read()
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.__file__ = path
    if re.search(rb"^\s*from \.", source, re.MULTILINE):
        main.__package__ = folder.removeprefix(TOP).replace("/", ".")

    status, place = 0, None
    try:
        exec(compile(source, path, "exec", dont_inherit=True), main.__dict__)  # noqa: S102
    except SystemExit as stop:
        status = int(stop.code not in (None, 0))
        if not isinstance(stop.code, int | None):
            print(stop.code, file=sys.stderr)
    except BaseException as error:  # noqa: BLE001
        status, place = 1, place_of(error)
        traceback.print_exception(type(error), error, error.__traceback__ and error.__traceback__.tb_next)
    atexit._run_exitfuncs()
    leave(status, place=place)
