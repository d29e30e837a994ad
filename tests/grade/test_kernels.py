"""Kernels on which the sandbox cannot work. They are simulated, by a filter that changes one system call."""

import errno
import os

import pytest

from checker.system.sandbox import why_unavailable

pytestmark = pytest.mark.skipif(bool(why_unavailable()), reason=why_unavailable() or "")


@pytest.fixture(params=["gVisor", "WSL2"])
def kernel(request):
    """What the message must say, and a function that gives a process that kernel."""
    import pyseccomp

    from checker.system.files import landlock_version
    from checker.system.privileges import spare_users

    rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    if request.param == "gVisor":
        if not spare_users():
            pytest.skip("needs root")
        set_securebits = pyseccomp.Arg(0, pyseccomp.EQ, 28)
        rules.add_rule(pyseccomp.ERRNO(errno.EINVAL), "prctl", set_securebits)
        return ["gVisor", f"prctl 28: {os.strerror(errno.EINVAL)}"], rules.load
    if not landlock_version():
        pytest.skip("needs Landlock")
    rules.add_rule(pyseccomp.ERRNO(0), "landlock_add_rule")  # accepted, and with no effect
    return ["WSL2", os.path.dirname(os.__file__)], rules.load  # noqa: PTH120


def test_nobody_is_scored_and_the_message_says_what_to_do(room, kernel):
    words, become = kernel
    source = room.write("class", {"a.py": room.right, "b.py": room.wrong})
    result = room.folder / "results.json"
    for command in (
        ["grade", source, "--out", room.out],
        ["all", source / "a.py", "--sandbox", "--format", "gradescope", "--output", result],
    ):
        done = room.check("--course", room.course, *command, preexec_fn=become)
        assert done.returncode == 2
        assert done.stderr.count("The sandbox cannot work here") == 1
        assert all(word in done.stderr for word in [*words, "--no-sandbox"])
    assert not result.exists()
    assert not (room.out / "grades.csv").exists()
    trusting = ["all", source / "a.py", "--no-sandbox"]
    assert room.check("--course", room.course, *trusting, preexec_fn=become).returncode == 0


def test_a_machine_with_no_sandbox_runs_nothing_but_can_write_kept_results_again(room):
    import pyseccomp

    rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    set_seccomp = pyseccomp.Arg(0, pyseccomp.EQ, 22)
    rules.add_rule(pyseccomp.ERRNO(errno.EINVAL), "prctl", set_seccomp)
    source = room.write("class", {"a.py": room.right})
    refused = room.check(*room.arguments(source), preexec_fn=rules.load)
    assert refused.returncode == 2
    assert all(words in refused.stderr for words in ("this kernel has none", "give --no-sandbox"))
    room.grade(source)
    assert "1 unchanged" in room.check(*room.arguments(source), preexec_fn=rules.load).stdout
