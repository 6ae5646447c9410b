"""Each call's inputs and keywords."""

import array
import mmap
import os
import pickle
from importlib.metadata import version

import numpy as np
import pointmill
import pytest
from samples import G2, INFINITY, as_hex, plant, split

POINTS = pointmill.generate(8, seed=3)
SCALARS = pointmill.generate_scalars(8, seed=4)
SUM = pointmill.msm(POINTS, SCALARS)


def mapped(data):
    memory = mmap.mmap(-1, len(data))
    memory.write(data)
    return memory


@pytest.mark.parametrize(
    "wrap",
    [
        bytearray,
        memoryview,
        mapped,
        lambda data: array.array("Q", data),
        lambda data: np.frombuffer(data, np.uint8).reshape(8, -1),
        lambda data: np.frombuffer(data, np.uint64),
        lambda data: memoryview(b"x" + data)[1:],
    ],
)
def test_any_buffer_serves(wrap):
    assert pointmill.msm(wrap(POINTS), wrap(SCALARS)) == SUM


def test_messages_may_be_text_buffers_or_rows():
    expected = pointmill.hash_to_curve([b"ab", "é".encode()], b"TEST")
    rows = np.frombuffer("abé".encode(), np.uint8).reshape(2, 2)
    for messages in (("ab", "é"), iter([bytearray(b"ab"), "é"]), rows):
        assert pointmill.hash_to_curve(messages, "TEST") == expected
    assert pointmill.hash_to_curve(["ab", "é"], "TEST", construction="nu") != expected
    assert pointmill.hash_to_curve(["ab", "é"], "TEST", map="svdw") != expected


def test_empty_batches():
    assert pointmill.hash_to_curve([], "TEST") == pointmill.encode(b"") == b""
    assert (pointmill.validate(b"").valid, pointmill.validate(b"").count) == (True, 0)
    assert pointmill.msm(b"", b"") == INFINITY


@pytest.mark.parametrize("encoding", pointmill.info().groups["bls12-381-g1"].encodings)
@pytest.mark.parametrize("uncompressed", [False, True])
def test_encodings(encoding, uncompressed):
    other = pointmill.convert(POINTS, to_encoding=encoding, to_uncompressed=uncompressed)
    assert other == pointmill.generate(8, seed=3, encoding=encoding, uncompressed=uncompressed)
    assert pointmill.convert(other, encoding=encoding, uncompressed=uncompressed) == POINTS


@pytest.mark.parametrize("count", [0, 1, 40_000])
@pytest.mark.parametrize("limits", [{}, {"threads": 2, "memory_limit": "16M"}])
def test_a_buffer_converts_as_its_range_does(count, limits):
    points = pointmill.generate(count, uncompressed=True)
    whole = pointmill.convert(points, no_validate=True, **limits)
    assert whole == pointmill.generate(count)
    assert whole == pointmill.convert(points, no_validate=True, point_range=(0, count), **limits)
    with pytest.raises(ValueError, match="1 over"):
        pointmill.convert(points + b"x", uncompressed=True, **limits)


def test_flags_tell_the_form_unless_it_is_stated():
    points = pointmill.convert(POINTS, to_uncompressed=True)
    assert pointmill.msm(points, SCALARS) == SUM
    assert pointmill.validate(points, uncompressed=False).invalid_count == 16


def test_infinity():
    assert pointmill.validate(POINTS + INFINITY).infinity_count == 1
    report = pointmill.validate(POINTS + INFINITY, reject_infinity=True)
    assert report.invalid == [pointmill.InvalidPoint(8, "infinity", None, None)]


def test_scalar_keywords():
    flipped = b"".join(each[::-1] for each in split(SCALARS, 32))
    assert pointmill.msm(POINTS, flipped, scalar_endian="little", window_bits=3) == SUM
    order = pointmill.info().groups["bls12-381-g1"].order
    assert pointmill.msm(POINTS[:48], order.to_bytes(32, "big")) == INFINITY
    with pytest.raises(ValueError, match="scalar 0"):
        pointmill.msm(POINTS[:48], order.to_bytes(32, "big"), strict_scalars=True)
    assert len(set(split(pointmill.generate_scalars(4, distribution="all-equal"), 32))) == 1


def test_ranges_of_buffers_and_files(tmp_path):
    (tmp_path / "points").write_bytes(as_hex(POINTS))
    (tmp_path / "scalars").write_bytes(SCALARS)
    expected = pointmill.msm(POINTS[96:240], SCALARS[160:])
    for inputs in ((POINTS, SCALARS), (tmp_path / "points", tmp_path / "scalars")):
        assert pointmill.msm(*inputs, point_range=(2, 5), scalar_range=(5, None)) == expected
    report = pointmill.validate(plant(POINTS, {6: "not_on_curve"}), point_range=(4, None))
    assert (report.count, report.invalid[0].index) == (4, 6)


def test_files_give_lines_whatever_their_names(tmp_path):
    path = tmp_path / os.fsdecode(b"not \xff UTF-8")
    path.write_bytes(b"\n" + as_hex(plant(POINTS, {2: "not_in_subgroup"})))
    for name in (path, str(path), bytes(path)):
        assert pointmill.validate_file(name).invalid == [
            pointmill.InvalidPoint(2, "not_in_subgroup", None, 4)
        ]
    with pytest.raises(pointmill.InvalidPoints, match="on line 4"):
        pointmill.convert(path)


@pytest.mark.parametrize(("group", "size"), [("bls12-381-g1", 128), (G2, 256)])
def test_strings_are_fresh_and_decode(group, size):
    points = pointmill.generate(4, group)
    strings = pointmill.encode(points, group)
    assert len(strings) == 4 * size
    assert strings != pointmill.encode(points, group)
    assert pointmill.decode(strings, group) == points


def test_keygen():
    pairs = pointmill.keygen(5, "curve25519")
    assert len({pair.secret for pair in pairs}) == 5
    for pair in pairs:
        assert (len(pair.secret), len(pair.public_key), len(pair.string)) == (32, 32, 32)
        assert "secret" not in repr(pair)
        # The decoded point differs from the key by a part of low order, which 8 clears.
        decoded = pointmill.decode(pair.string, "curve25519", scheme="elligator2")
        eight = (8).to_bytes(32, "big")
        assert pointmill.msm(decoded, eight, "curve25519", no_validate=True) == pointmill.msm(
            pair.public_key, eight, "curve25519"
        )


@pytest.mark.parametrize(
    "call",
    [pointmill.convert, pointmill.encode, pointmill.Bases, lambda p: pointmill.msm(p, SCALARS)],
)
def test_invalid_points_raise_with_their_report(call):
    points = plant(POINTS, {5: "not_in_subgroup"})
    with pytest.raises(ValueError, match="point 5: not_in_subgroup") as raised:
        call(points)
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (str(copy), copy.report) == (str(raised.value), pointmill.validate(points))


def test_no_validate_skips_only_the_subgroup_test():
    points = plant(POINTS, {5: "not_in_subgroup"})
    assert pointmill.convert(points, no_validate=True) == points
    with pytest.raises(pointmill.InvalidPoints):
        pointmill.convert(plant(POINTS, {5: "not_on_curve"}), no_validate=True)


def test_bases_keep_their_engine():
    bases = pointmill.Bases(POINTS, threads=1, memory_limit="64M", precompute=1 << 16)
    assert (len(bases), bases.group) == (8, "bls12-381-g1")
    assert bases.memory_bytes > pointmill.Bases(POINTS).memory_bytes
    for threads in range(2, 20):
        assert pointmill.validate(POINTS, threads=threads)
    assert bases.msm(SCALARS) == SUM


def test_generate_plants_bad_points():
    assert pointmill.validate(pointmill.generate(40, bad=3)).invalid_count == 3


def test_info():
    info = pointmill.info()
    assert info.version == pointmill.__version__ == version("pointmill")
    assert pointmill.validate(POINTS, backend="cpu").backend == info.cpu_backend
    assert bool(info.devices) == (info.cuda_problem is None)
    assert (info.groups[G2].compressed_size, info.groups[G2].uncompressed_size) == (96, 192)
