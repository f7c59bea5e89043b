"""All that differs by operating system."""

import os
import re
from contextlib import suppress


def core_count() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def cpu_name() -> str:
    with suppress(OSError), open("/proc/cpuinfo") as info:
        if named := re.search(r"model name\s*: (.+)", info.read()):
            return named[1]
    import platform

    return platform.processor() or platform.machine()
