"""Each routine of the ADX kernel equals Python's ints, on operands that would show a lost carry."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import idle_carries
from support.curves import PRIME, SAMPLE
from support.routine_cases import INVENTED, SHAPES, SPECS, Aim, draw, shape, word_bounds
from support.routines import Routines, Shape, emitted

from miracl_core._codegen.curve_source import curve_source
from miracl_core._codegen.options import Options
from miracl_core._params import catalog

pytestmark = [pytest.mark.builds, pytest.mark.heavy, pytest.mark.uninstrumented]
needs_adx = pytest.mark.kernel("adx")


def test_each_routine_has_a_probe():
    """A new routine joins SPECS, and a shape that has it joins INVENTED."""
    probed = {routine for name in INVENTED for routine in emitted(shape(name).source())}
    assert probed == SPECS.keys()
    for name in (name for name in SAMPLE if name in PRIME):
        assert emitted(curve_source(catalog.find(name), Options(64), kernel="adx")).keys() <= probed


def test_the_shortcut_is_taken_up_to_its_bound():
    for name in filter(lambda name: "shortcut" in name, INVENTED):
        assert ("%[shortcut]" in shape(name).source()) == name.startswith("largest")


def check_routines(routines, aim, count):
    for name in routines.bodies:
        for _ in range(count):
            arguments, expected = draw(aim, name)
            assert routines.call(*arguments) == expected, arguments


@needs_adx
@pytest.mark.parametrize("name", SHAPES)
def test_routines_equal_ints(name, tmp_path):
    routines = Routines(shape(name), tmp_path)

    @given(st.randoms(use_true_random=True))
    def check(rng):
        check_routines(routines, Aim(shape(name), rng), 8)

    check()


@needs_adx
@pytest.mark.wide
@pytest.mark.parametrize("words", range(1, 34))
def test_so_they_do_at_every_length(words, tmp_path):
    """The routines ask only that p is odd. A curve's order may be a bit longer than its prime."""
    top, rng = 2 ** (64 * words), random.Random(words)
    moduli = [top - 189, top // 8 - 19, top * 5 // 7 | 1, top // 5 | 1, top // 4 + top // 256 - 1]
    for index, p in enumerate(moduli):
        (folder := tmp_path / str(index)).mkdir()
        each = Shape(p, has_tower=index > 1)
        check_routines(Routines(each, folder), Aim(each, rng), 20)


def drop_each_carry(routines, aim, name, tries):
    """Return how many of a routine's mutants were caught, and those others that may matter."""
    alive = {i: site for i, site in enumerate(routines.sites) if site.routine == name}
    instructions = routines.instructions(name)
    idle = idle_carries.never_carried(instructions, routines.constants | word_bounds(aim, name))
    idle |= idle_carries.never_used(instructions)
    planted = len(alive)
    for _ in range(tries):
        arguments, expected = draw(aim, name)
        assert routines.call(*arguments) == expected, arguments
        arrived = routines.arrived.raw
        for i in [i for i in alive if arrived[i]]:
            routines.dropped[i] = alive[i].flag
            if routines.call(*arguments) != expected:
                assert alive.pop(i).line not in idle, "the proof that it is idle is wrong"
            routines.dropped[i] = 0
        if all(site.line in idle for site in alive.values()):
            break
    return planted - len(alive), [site for site in alive.values() if site.line not in idle]


# Their words are all large. On other primes some carries cannot occur for a reason that
# idle_carries.py does not see, such as that a whole sum is below 2p.
FULL = ("1-word", "4-words", "5-words", "8-words", "10-words", "8-words-folded", "2^255-19")


@needs_adx
@pytest.mark.parametrize("name", SHAPES)
def test_a_dropped_carry_is_caught(name, tmp_path):
    """Each instruction that reads a carry loses it in turn, and the same cases must show that."""
    routines = Routines(shape(name), tmp_path, is_mutable=True)
    aim, tries = Aim(shape(name), random.Random(name)), 5000 if name in FULL else 500
    for routine in routines.bodies:
        caught, survivors = drop_each_carry(routines, aim, routine, tries)
        assert len(survivors) <= (0 if name in FULL else caught), survivors
        # The product of two single words has no carry.
        assert caught or (aim.n == 1 and not survivors), routine
