"""Runs a snippet as a worker would: `confined.py SETTINGS`, as JSON. Prints what came of it."""

import ctypes
import errno
import json
import os
import resource
import sys
from pathlib import Path

from checker.model.errors import Fault
from checker.system import files
from checker.system.sandbox import Sandbox

settings = json.loads(sys.argv[1])
libc = ctypes.CDLL(None, use_errno=True)


def call(name, *arguments):
    status = getattr(libc, name)(*arguments)
    if status == -1:
        raise OSError(ctypes.get_errno(), name)
    return status


if settings["landlock"] == 0:
    import pyseccomp

    no_landlock = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    no_landlock.add_rule(pyseccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
    no_landlock.load()
    # The sandbox would refuse while the installed course is open to all, and that is not ours to close.
    files.shipped_courses = lambda: [Path(settings["site"], "stagecheck_course")]
elif settings["landlock"]:
    files.landlock_version = lambda: settings["landlock"]

sys.path.append(settings["site"])
os.chdir(settings["scratch"])
os.environ["TMPDIR"] = os.environ["HOME"] = settings["scratch"]
resource.setrlimit(resource.RLIMIT_FSIZE, (2**20, resource.RLIM_INFINITY))
names = {"os": os, "Path": Path, "call": call, "ctypes": ctypes, "resource": resource, "sys": sys}
exec(settings["before"], names)
try:
    if settings["sandbox"]:
        Sandbox([Path(path) for path in settings["private"]], Path.cwd().parent).enter(Path.cwd())
    exec(settings["code"], names)
except Fault as fault:
    print(f"refused: {fault}")
except (OSError, ValueError, RuntimeError) as error:
    print(f"stopped: {error!r}")
else:
    print("done")
