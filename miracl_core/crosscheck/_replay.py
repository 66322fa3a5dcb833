"""Asking one case again: the request that a report gives, and reading it back."""

import hashlib
import json
import os
import re
from collections.abc import Mapping

from .._algebra import internal
from .._base import strict_json
from .._base.atomic import replacing
from .._base.errors import InvalidEncoding, InvalidParameter
from .._base.files import read_within
from .._base.system import command_line
from .._base.text import as_text
from .._cases.kinds import Json, placed
from .._params import catalog
from .._registry import parameter_file
from ._compact import read_inputs
from ._offer import base_name
from ._session import DEFAULT_TIMEOUT, ProcessSession, Question, Session
from ._suite import Pending, Plan, every_operation

MAX_REQUEST = 2**20
_SHORT = 4000
"""A longer request is named by its id. With its quotes escaped, this fits a line of cmd.exe."""
_AIM = "the fault that it showed before"


def read_request(path: str | os.PathLike[str]) -> Json:
    with open(path, "rb") as file, placed(os.fspath(path)):
        if (data := read_within(file, MAX_REQUEST)) is None:
            raise InvalidEncoding(f"the limit is {MAX_REQUEST} bytes")
        return strict_json.loads(as_text(data))


def replayed(plan: Plan, request: Json) -> tuple[str, Pending]:
    """Return the operation or variant that a request names, and its case."""
    if isinstance(request, Mapping) and "inputs" in request:  # A failure, as a report writes it.
        request = {"in": request["inputs"], **request}
    keys = request.keys() if isinstance(request, Mapping) else set()
    if not ({"op", "in"} <= keys or ("id" in keys and "in" not in keys)):
        raise InvalidParameter('a request to replay is an object with "op" and "in", or an "id"')
    name, _, label = str(request["op" if "in" in keys else "id"]).partition("/")
    for section, operation in every_operation(plan.conventions):
        if operation.name != base_name(name):
            continue
        if "in" in keys:
            values = operation.load(read_inputs(operation, request["in"]))
            key = f"{operation.name}/replay"
            return name, Pending(key, section, operation, "replayed", values, _AIM)
        for case in plan.cases(section, operation):
            if case.label == label:
                return name, case
        raise InvalidParameter(f"these options give no case {request['id']!r:.80}")
    raise InvalidParameter(f"{plan.curve.name} has no operation {name!r:.80}")


class Replays:
    """Writes the line that asks a case again, with all that the run was told."""

    def __init__(self, plan: Plan, session: Session, overrides: Mapping[str, object]) -> None:
        self._plan, self._session, self._overrides = plan, session, overrides
        self._file, params = parameter_file(plan.curve), internal.params(plan.curve)
        # The command line cannot know a curve that a program defined, so the request holds it.
        is_known = self._file or catalog.facts(params).is_built_in
        self._curve = {} if is_known else {"curve": json.loads(params.json)}

    def _request(self, name: str, question: Question) -> dict[str, Json]:
        return {"op": name, "in": question.compact, **self._curve}

    def _line(self, request: Json, *options: str) -> str:
        if not isinstance(self._session, ProcessSession):
            return f"crosscheck(..., replay={request!r})"
        # As a header has them, since text means hex in Python, and decimal on the command line.
        values = {**self._overrides, **self._plan.conventions.to_json()}
        flags = [f"--{key.replace('_', '-')}={values[key]}".lower() for key in self._overrides]
        flags += [f"--params={self._file}"] if self._file else []
        if self._session.timeout != DEFAULT_TIMEOUT:
            flags.append(f"--timeout={self._session.timeout}")
        text = request if isinstance(request, str) else json.dumps(request, separators=(",", ":"))
        name = self._plan.curve.name.lstrip("-")  # The same name, which cannot pass for an option.
        words = ["miracl-core", "crosscheck", name, *flags, *options, "--replay", text]
        return command_line([*words, "--", *self._session.command])

    def line(self, name: str, question: Question, is_planned: bool = True) -> str:
        """A long case of the plan is named by its id, and so is asked as before any shrinking."""
        request = self._request(name, question)
        if not is_planned or len(json.dumps(request["in"])) <= _SHORT:
            return self._line(request)
        options = f"--seed={self._plan.seed}", f"--count={self._plan.count}"
        return self._line({"id": f"{name}/{question.case.label}", **self._curve}, *options)

    def saved(self, name: str, question: Question, folder: str) -> str:
        """Write the request to a file that is named after its content, and return the line."""
        data = json.dumps(self._request(name, question)).encode() + b"\n"
        stem = re.sub(r"[^\w.-]", "-", name, flags=re.ASCII)
        path = os.path.join(folder, f"replay-{stem}-{hashlib.sha256(data).hexdigest()[:8]}.json")
        os.makedirs(folder, exist_ok=True)
        with replacing(path) as file:
            file.write(data)
        return self._line(os.path.abspath(path) if path.startswith(("-", "{")) else path)
