"""Run by every Python under Wine, to work round what Wine does and Windows does not."""

import _winapi
import time
from types import ModuleType
from typing import Any

from import_hook import when_imported  # a copy of checker/imports.py, since tests watch what is imported


def add_up_threads(psutil: ModuleType) -> None:
    """Asked for another process's CPU time, Wine 8 gives the caller's. The times of its threads are right."""
    of_caller = psutil.Process.cpu_times

    def cpu_times(process: Any) -> Any:
        threads = process.threads()
        return of_caller(process)._replace(
            user=sum(each.user_time for each in threads), system=sum(each.system_time for each in threads)
        )

    psutil.Process.cpu_times = cpu_times


def use_plain_clock(metrics: Any) -> None:
    """Dask waits for five equal readings of Windows's coarse clock, and Wine's is too fine to give them."""
    metrics.time, metrics.monotonic = time.time, time.monotonic


vars(_winapi).pop("CopyFile2")  # Wine 8 lacks it, and shutil does without
when_imported("psutil._pswindows")(add_up_threads)
when_imported("distributed.metrics")(use_plain_clock)
