"""Reading the cases of the schemes' sections, whose values are bytes, integers and lists."""


def _loaded(value):
    if isinstance(value, list):
        return [*map(_loaded, value)]
    return int(value, 16) if "x" in value else bytes.fromhex(value)


def values_of(case):
    return _loaded([*case.inputs.values()])
