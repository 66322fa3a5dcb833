"""An instance of every public class, by its public name."""

import random
from functools import cache

import miracl_core as mc
from miracl_core import big, compat, crosscheck, explore, modular, poly, schemes, textbook, x509

from . import certificates
from .stored import DATA


def storable():
    """What the files of pickles in tests/data hold. Add to it, but never change a line.

    Options are not the defaults, so that a pickle which lost one would show it.
    """
    E, toy = mc.curve("BN158"), mc.define_pairing_curve("stored toy", family="BN", seed=5)
    match = explore.Match("its negative", "little-endian")
    case = ("fp.neg/edge-1", "fp", "fp.neg", "1")
    group = schemes.DH("ffdhe2048").group
    book = textbook.EllipticCurve(textbook.GF(23, modulus=[2, 0, 1], name="i"), -1, 0)
    values = [
        toy,
        E.Fr,
        E.Fr.vector([0, 1, -1]),
        E.G2.vector([E.G2.identity, -E.G2.generator]),
        toy.GT.vector([toy.GT.generator]),
        E.Fp12.from_ints(range(12)),
        E.G2,
        -E.G2.generator,
        E.GT,
        toy.GT.generator**2,
        mc.DecryptionError("why"),
        mc.InvalidEncoding("why"),
        mc.InvalidKey("why"),
        mc.InvalidParameter("why"),
        mc.InvalidPoint("why"),
        mc.MiraclError("why"),
        mc.NotOnCurve("why"),
        mc.UnknownCurve("why"),
        compat.BLS("BN254"),
        compat.Charm("SS512"),
        compat.ECDH("C25519"),
        compat.ECDSA("ED25519", hash="sha512"),
        compat.PythonBLS("BN254"),
        compat.PythonMPin("BN254"),
        crosscheck.Case(*case, True, {"a": "0x1"}, "0x66"),
        crosscheck.Failure(*case, "mismatch", {"a": "0x1"}, "0x66", "0x1", "how", "do", "again"),
        explore.Explanation((match,)),
        explore.Identification("BN158", "G1", "sec1", E.G1.generator),
        match,
        poly.Domain(E.Fr, 2, coset=5),
        poly.Polynomial(E.Fr, [5, 0, -1]),
        schemes.BLS("BLS12381", scheme="pop", signatures="G1", dst=b"tag", pop_dst=b"proof"),
        schemes.DH(schemes.PrimeGroup(p=group.p, g=4), backend="python"),
        schemes.DSA(hash="sha384", encoding="raw"),
        schemes.ECCSI("NIST256"),
        schemes.ECDH("X448"),
        schemes.ECDSA("SECP256K1", hash="sha3_256", encoding="raw", low_s=True, hedged=True),
        schemes.ECIES("NIST256", hash="sha512", tag_length=20),
        schemes.EdDSA("ED448", prehash=True, context=b"here"),
        schemes.HPKE("NIST384", kdf="HKDF-SHA512", aead="AES-256-GCM"),
        schemes.IBE("BLS12381"),
        schemes.KeyPair(b"secret", b"public"),
        schemes.MLDSA(87, deterministic=True),
        schemes.MLKEM(512, backend="python"),
        schemes.MPin("BN254", dst=b"tag"),
        schemes.NewHope(),
        schemes.PrimeGroup(p=23, g=2, q=11),
        schemes.RSAOAEP(hash="sha512"),
        schemes.RSAPKCS1(hash="sha224"),
        schemes.RSAPSS(hash="sha384", salt_length=7),
        schemes.Schnorr("SECP256K1"),
        book.field,
        book.field([3, 5]),
        textbook.convert(toy.G2),
        book(2, 11),
        textbook.Divisor({book(2, 11): 3, book.identity: -3}),
        x509.Certificate(certificates.certificate(certificates.alt_names((0x82, b"a.example")))),
        x509.Extension(True, b"\x30\x00"),
    ]
    return _by_name(values)


def _by_name(values):
    """A value of a private class, such as a cipher's stream, goes by its first public base."""
    found = {}
    for value in values:
        kind = next(kind for kind in type(value).__mro__ if "._" not in kind.__module__)
        found[f"{kind.__module__}.{kind.__name__}"] = value
    return found


@cache
def every():
    stored, key, rng = storable(), bytes(16), random.Random(1)
    toy, hpke, mpin = (
        stored[f"miracl_core.{n}"] for n in ("Curve", "schemes.HPKE", "schemes.MPin")
    )
    field, log = explore.watch_limbs("BN158")
    trace = explore.trace_pairing(toy.G1.generator, toy.G2.generator)
    other = explore.trace_pairing(2 * toy.G1.generator, toy.G2.generator)
    secret, public = hpke.keygen(rng)
    sender, master = hpke.sender(public), mpin.master_secret(rng)
    point = stored["miracl_core.textbook.Point"]
    loop = textbook.miller(point, -point, 3)
    values = [
        field(1),
        big.LazyField("BN158"),
        big.Layout(64),
        big.Layout(64).from_int(1),
        compat.AES(key, mode="CBC"),
        compat.Rng(key),
        crosscheck.check(DATA / "vectors_v1.jsonl"),
        crosscheck.Vectors("BN158", sections="fp"),
        explore.counting(toy)[1],
        explore.show(toy),
        log,
        log[0],
        trace,
        trace.steps[0],
        trace.stages[0],
        trace.first_difference(other.to_json()),
        certificates.KEY,
        modular.Modulus(23),
        modular.Modulus(23).fixed_base(2),
        schemes.AES(key, mode="CBC"),
        schemes.AESGCM(key),
        schemes.AESGCM(key).encryptor(key),
        sender,
        hpke.receiver(secret, sender.enc),
        hpke.load_secret(secret),
        hpke.load_public(public),
        mpin.client(b"me", mpin.client_secret(master, b"me"), 0),
        mpin.server(mpin.server_secret(master), b"me"),
        loop,
        loop.steps[0],
        loop.term,
        textbook.vertical(point),
        textbook.miller_function(point, 3),
        point.curve.distortion_map(),
        stored["miracl_core.x509.Certificate"].subject,
    ]
    return stored | _by_name(values)
