"""Run by every Python under Wine, to work round a fault of Wine's that Windows does not have.

Asked for another process's CPU time, Wine 8 gives the caller's. The times of its threads are right.
"""

from types import ModuleType
from typing import Any

from checker.imports import when_imported


@when_imported("psutil._pswindows")
def add_up_threads(psutil: ModuleType) -> None:
    of_caller = psutil.Process.cpu_times

    def cpu_times(process: Any) -> Any:
        threads = process.threads()
        return of_caller(process)._replace(
            user=sum(each.user_time for each in threads), system=sum(each.system_time for each in threads)
        )

    psutil.Process.cpu_times = cpu_times
