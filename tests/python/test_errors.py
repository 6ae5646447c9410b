"""Wrong arguments raise Python's usual errors, with the cause."""

from functools import partial
from typing import is_typeddict

import numpy as np
import pointmill
import pytest
from pointmill import _options

POINTS = pointmill.generate(2)
SCALARS = pointmill.generate_scalars(2)
validate = partial(pointmill.validate, POINTS)
msm = partial(pointmill.msm, POINTS, SCALARS)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: pointmill.validate(POINTS[:-1]), "95 bytes"),
        (lambda: pointmill.validate(POINTS[:-1], point_range=(0, 1)), "95 bytes"),
        (lambda: pointmill.msm(POINTS, SCALARS[:32]), "2 points but 1 scalar"),
        (lambda: pointmill.msm(POINTS, SCALARS[:33]), "33 bytes"),
        (lambda: pointmill.Bases(POINTS).msm(SCALARS * 2), "2 points but 4 scalars"),
        (lambda: pointmill.decode(bytes(127)), "127 bytes"),
        (lambda: pointmill.map(b"\xff" * 48), "element 0"),
        (lambda: pointmill.hash_to_curve([b"a"], b""), "(?i)dst|domain"),
        (lambda: pointmill.validate(np.zeros((4, 96), np.uint8)[:, :48]), "C-contiguous"),
        (lambda: pointmill.generate(-1), "count must not be negative"),
        (lambda: pointmill.generators(-1, "TEST"), "count must not be negative"),
        (lambda: pointmill.generate_scalars(1, distribution="odd"), "zero-one-heavy"),
        (lambda: pointmill.keygen(1, "bls12-381-g1"), "curve25519"),
        (lambda: pointmill.validate_file("a\0b"), "null"),
        (partial(validate, "bls12-381"), "bls12-381-g1"),
        (partial(validate, encoding="sec1"), "sec1"),
        (partial(validate, method="fast"), "bucket"),
        (partial(validate, backend="gpu"), "cuda"),
        (partial(validate, soundness_bits=0), "from 1 to 256"),
        (partial(validate, soundness_bits=2**32 + 128), "soundness_bits must not be so large"),
        (partial(validate, memory_limit="much"), "memory_limit must be a size"),
        (partial(validate, memory_limit="99999999999T"), "memory_limit must be a size"),
        (partial(validate, section="tau_g1"), "for files"),
        (partial(validate, point_range=(1, 3)), "past the end"),
        (partial(validate, point_range=(2, 1)), "ends before it begins"),
        (partial(msm, scalar_endian="middle"), "big, little"),
        (partial(msm, scalar_format="hex"), "for files"),
        (partial(msm, batch=0), "batch"),
        (partial(validate, column="key"), "for files"),
        (lambda: pointmill.ntt(SCALARS + bytes(32)), "power of two"),
        (lambda: pointmill.ntt(SCALARS, coset=-1), "coset must be from 0"),
        (lambda: pointmill.check_pairings(b"", b"", "secp256k1"), "no pairing"),
    ],
)
def test_wrong_values(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: pointmill.validate(POINTS.hex()), "points must be a bytes-like .*, not str"),
        (lambda: pointmill.validate(None), "points must be .*, not NoneType"),
        (lambda: pointmill.validate(np.array([POINTS], object)), "not Python objects"),
        (lambda: pointmill.msm(POINTS, [1, 2]), "scalars must be .*, not list"),
        (lambda: pointmill.hash_to_curve(b"abc", "TEST"), "list of messages, not bytes"),
        (lambda: pointmill.hash_to_curve([b"a", 7], "TEST"), r"messages\[1\] must be .*, not int"),
        (lambda: pointmill.hash_to_curve([b"a"], 7), "dst must be"),
        (lambda: pointmill.validate_file(3), "path must be"),
        (lambda: pointmill.generate(1.5), "count must be an int, not float"),
        (lambda: pointmill.generate(None), "count must be an int"),
        (partial(validate, 381), "group must be a str, not int"),
    ],
)
def test_wrong_types(call, cause):
    with pytest.raises(TypeError, match=cause):
        call()


@pytest.mark.parametrize(
    ("call", "declared"),
    [
        (validate, _options.ValidateOptions),
        (partial(pointmill.validate_file, __file__), _options.ValidateOptions),
        (partial(pointmill.convert, POINTS), _options.ConvertOptions),
        (partial(pointmill.encode, POINTS), _options.UseOptions),
        (partial(pointmill.decode, b""), _options.MakeOptions),
        (partial(pointmill.hash_to_curve, [], "TEST"), _options.MakeOptions),
        (partial(pointmill.map, b""), _options.MakeOptions),
        (partial(pointmill.generate, 1), _options.MakeOptions),
        (partial(pointmill.keygen, 1, "curve25519"), _options.Resources),
        (msm, _options.MsmOptions),
        (partial(pointmill.Bases, POINTS), _options.UseOptions),
        (partial(pointmill.Bases(POINTS).msm, SCALARS), _options.SumOptions),
        (partial(pointmill.ntt, SCALARS), _options.NttOptions),
        (partial(pointmill.check_pairings, b"", b""), _options.PairingOptions),
        (partial(pointmill.verify_signatures, b"", [], b""), _options.SignatureOptions),
        (partial(pointmill.verify_aggregate, b"", [], b""), _options.SignatureOptions),
        (partial(pointmill.Prover, __file__), _options.Soundness),
    ],
)
def test_the_extension_takes_exactly_the_typed_keywords(call, declared):
    sets = filter(is_typeddict, vars(_options).values())
    for name in {name for each in sets for name in each.__annotations__} - {"dst"}:
        cause = f"{name} must be" if name in declared.__annotations__ else f"unexpected .*'{name}'"
        with pytest.raises(TypeError, match=cause):
            call(**{name: object()})


def test_files_that_cannot_be_read(tmp_path):
    with pytest.raises(FileNotFoundError) as raised:
        pointmill.validate_file(tmp_path / "missing")
    assert raised.value.filename == str(tmp_path / "missing")
    with pytest.raises(IsADirectoryError):
        pointmill.msm(POINTS, tmp_path)
    (tmp_path / "short").write_bytes(POINTS[:-1])
    with pytest.raises(ValueError, match=r"short: .*cut off"):
        pointmill.validate_file(tmp_path / "short")


def test_a_missing_device_is_no_fallback():
    with pytest.raises(pointmill.DeviceError):
        validate(backend="cuda", devices=[999])


def test_too_much_output():
    with pytest.raises(MemoryError):
        pointmill.generate_scalars(2**62)
