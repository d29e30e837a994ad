"""What a submission did in one stage, as plain data with no verdict in it."""

from msgspec import Struct, field

from checker.course.fixtures import FormFixture
from checker.model.failure import Failure
from checker.worker.messages import Answer, Loaded

# By method, the calling form that it is asked in, where that is not the task's own.
Forms = dict[str, FormFixture]


class Printout(Struct, kw_only=True):
    """What the program's run shows about the stage."""

    result: str | None = None  # the text of the printed value that counts
    later: dict[int, str] = field(default_factory=dict)  # the same for later stages, by their numbers
    ending: str = ""  # the end of the output, if there is no result in it
    failure: Failure | None = None
    failed_cells: list[Failure] = field(default_factory=list)
    stuck_in: str | None = None  # an endless function, because of which the program was not waited for


class Record(Struct, kw_only=True):
    answers: dict[str, Answer] = field(default_factory=dict)  # by the case's id
    hidden: dict[str, Answer] = field(default_factory=dict)
    redrawn: dict[str, Answer] = field(
        default_factory=dict
    )  # on the hidden draw, to the cases that were right
    forms: Forms = field(default_factory=dict)
    loaded: Loaded = field(default_factory=Loaded)
    printout: Printout | None = None  # None while the program is still running, or if there is none
    redrawn_printout: Printout | None = None
