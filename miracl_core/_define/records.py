"""Records as users give them: keyword arguments, parameter files and pickles."""

from collections.abc import Mapping
from pathlib import Path

from .._base import strict_json
from .._base.errors import InvalidEncoding, InvalidParameter
from .._base.text import as_text
from .._params.record import CurveParams, Reader, integer, parse, text
from .binary import validate_binary
from .derive import derive_pairing_curve
from .validate import check_name, require, validate

MAX_FILE_SIZE = 2**20


def from_record(record: object) -> CurveParams:
    """Return the validated curve of a full record, or of a name, a family and a seed."""
    if not isinstance(record, Mapping):
        raise InvalidParameter("a curve must be a JSON object")
    if "family" in record or "seed" in record:
        reader = Reader(record, ("name", "family", "seed"))
        name, family = reader.get("name", text), reader.get("family", text).upper()
        check_name(name)
        return validate(derive_pairing_curve(name, family, reader.get("seed", integer)))
    curve = parse(record)._replace(built_in=False)  # A copy of a built-in record is the user's own.
    check_name(curve.name)
    return validate_binary(curve) if curve.polynomial else validate(curve)


def from_json(data: bytes | str) -> list[CurveParams]:
    """Return the validated curves of one record or a list of them."""
    require(len(data) <= MAX_FILE_SIZE, f"the limit is {MAX_FILE_SIZE} bytes")
    records = strict_json.loads(data if isinstance(data, str) else as_text(data))
    if not isinstance(records, list):
        return [from_record(records)]
    require(records, "the list of curves is empty")
    curves = []
    for number, record in enumerate(records, 1):
        try:
            curves.append(from_record(record))
        except InvalidParameter as error:
            raise InvalidParameter(f"curve {number}: {error}") from None
    return curves


def read_parameter_file(path: Path) -> list[CurveParams]:
    try:
        with path.open("rb") as file:
            return from_json(file.read(MAX_FILE_SIZE + 1))
    except OSError as error:
        raise InvalidParameter(f"{path}: {error.strerror}") from None
    except (InvalidEncoding, InvalidParameter) as error:
        raise InvalidParameter(f"{path}: {error}") from None
