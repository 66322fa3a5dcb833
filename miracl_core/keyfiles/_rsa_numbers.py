"""RSA keys from and to their numbers, named as in RFC 8017, section 3."""

from __future__ import annotations

import math
from contextlib import suppress

from .._backends.interface.modular import MAX_BITS
from .._base.arguments import as_int
from .._base.errors import InvalidKey, InvalidParameter
from .._params.integers import byte_length
from ..schemes import _rsa_der
from ..schemes._modular_scheme import require
from ..schemes._rsa_der import PublicNumbers
from ..schemes._rsa_keys import from_primes
from ._algorithm import Parts
from ._formats import PKCS8, SPKI
from ._key import Key, key_of


def _primes(n: int, e: int, d: int) -> tuple[int, int]:
    """Factor n, the larger prime first (NIST SP 800-56B, revision 2, appendix C.2).

    `multiple` is k(p - 1)(q - 1), which is kn - k(p + q - 1). The last term is below n unless the
    primes are far apart, so a division gives k and p + q, and then p and q solve a quadratic.
    """
    multiple = (d * e - 1) * math.gcd(n - 1, d * e - 1)
    quotient, remainder = divmod(multiple, n)
    total = (n - remainder) // (quotient + 1) + 1
    difference = math.isqrt(max(total**2 - 4 * n, 0))
    p, q = (total + difference) // 2, (total - difference) // 2
    require(p * q == n, "d does not belong to n and e, or the primes are far apart: give p and q")
    return p, q


def _parts(given: dict[str, int]) -> Parts:
    n, e = given["n"], given["e"]
    if given.keys() == {"n", "e"}:
        return SPKI.read(_rsa_der.write_public(PublicNumbers(n, e)))
    p, q = (given["p"], given["q"]) if "p" in given else _primes(n, e, given["d"])
    is_product = p * q == n and min(p, q) > 1 and math.gcd(p, q) == 1
    require(is_product, "n is not two different primes, p times q")
    require(math.gcd(e, (p - 1) * (q - 1)) == 1, "e has no inverse modulo p - 1 and q - 1")
    if "p" not in given and given.get("qinv", 0) * p % q == 1:
        p, q = q, p
    derived = from_primes(p, q, e)
    require(
        given.get("qinv") in (None, derived.qinv) or given["qinv"] * p % q != 1,
        "qinv is the inverse of p modulo q, and must be that of q modulo p: leave it out",
    )
    return PKCS8.read(_rsa_der.write_secret(derived._replace(**given)))


def _is_key(given: dict[str, int]) -> bool:
    with suppress(InvalidKey):
        return bool(_parts(given))
    return False


def from_rsa_numbers(
    *,
    n: int,
    e: int,
    d: int | None = None,
    p: int | None = None,
    q: int | None = None,
    dp: int | None = None,
    dq: int | None = None,
    qinv: int | None = None,
) -> Key:
    """Make an RSA key from its numbers.

    `n` and `e` alone make a public key. A private one also needs `p` and `q`, or `d`. What is left
    out is derived, and all that is given is checked. This computes with Python's ints, and so not
    in constant time.

    Args:
        n: The modulus, of 1,024 to 8,192 bits.
        e: The public exponent, such as 65537.
        d: The private exponent.
        p: One prime.
        q: The other prime.
        dp: d modulo p - 1.
        dq: d modulo q - 1.
        qinv: The inverse of q modulo p.

    Returns:
        The key, whose `secret` and `public` the RSA schemes take.

    Raises:
        InvalidKey: The numbers are out of range, or do not belong together.
        InvalidParameter: Only one prime is given, or a private key has neither its primes nor `d`.

    Example:
        >>> from miracl_core import keyfiles
        >>> p, q = 2**607 - 1, 2**521 - 1  # Famous primes, so never use them.
        >>> key = keyfiles.from_rsa_numbers(n=p * q, e=65537, p=p, q=q)
        >>> key
        <private RSA key of 1128 bits>
        >>> keyfiles.from_rsa_numbers(**keyfiles.to_rsa_numbers(key)) == key
        True
    """
    optional = {"d": d, "p": p, "q": q, "dp": dp, "dq": dq, "qinv": qinv}
    private = {name: number for name, number in optional.items() if number is not None}
    if (p is None) != (q is None) or (private and p is None and d is None):
        raise InvalidParameter("a private key needs both p and q, or d without either")
    given = {name: as_int(x, name) for name, x in ({"n": n, "e": e} | private).items()}
    for name, number in given.items():
        require(0 < number < 1 << MAX_BITS, f"{name} must be above 0 and below 2^{MAX_BITS}")
    try:
        return key_of(_parts(given))
    except InvalidKey as error:
        cause = str(error)
    # One wrong modulus in 14 has no small factor, so for a public key this is only a guess.
    turned = {k: int.from_bytes(x.to_bytes(byte_length(x), "little")) for k, x in given.items()}
    hint = "; the numbers make a key if their bytes are read in the other order" * _is_key(turned)
    raise InvalidKey(cause + hint + ", though that may be chance" * bool(hint and not private))


def to_rsa_numbers(key: Key) -> dict[str, int]:
    """Return the numbers of an RSA key, by the names that `from_rsa_numbers` takes.

    Args:
        key: An RSA or RSA-PSS key. The numbers do not hold the mark of the latter.

    Returns:
        "n" and "e"; and for a private key "d", "p", "q", "dp", "dq" and "qinv", which are secret.

    Raises:
        InvalidKey: The key is of another kind.

    Example:
        >>> from miracl_core import keyfiles
        >>> from miracl_core.schemes import RSAPSS
        >>> numbers = keyfiles.to_rsa_numbers(keyfiles.load(RSAPSS().keygen(2048).public))
        >>> numbers["n"].bit_length(), numbers["e"]
        (2048, 65537)
    """
    if not isinstance(key, Key):
        raise TypeError(f"expected a Key, got {type(key).__name__}: read it with keyfiles.load")
    require(key.algorithm.startswith("RSA"), f"expected an RSA key, got {key!r}")
    if key.secret is None:
        return _rsa_der.read_public(key.public)[0]._asdict()
    return _rsa_der.read_secret(key.secret)[0]._asdict()
