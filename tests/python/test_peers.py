"""The same answers as arkworks and c-kzg."""

import random

import ckzg
import pointmill
import pytest
from py_arkworks_bls12381 import G1Point, G2Point, Scalar
from samples import G2, plant, split

each_group = pytest.mark.parametrize(
    ("group", "peer", "size"), [("bls12-381-g1", G1Point, 48), (G2, G2Point, 96)]
)


def peer_msm(peer, size, points, scalars):
    bases = [peer.from_compressed_bytes(record) for record in split(points, size)]
    factors = [Scalar.from_be_bytes_mod_order(record) for record in split(scalars, 32)]
    return peer.multiexp_unchecked(bases, factors).to_compressed_bytes()


@each_group
def test_hash_to_curve(group, peer, size):
    messages = [b"", b"abc", bytes(range(256)) * 3]
    expected = [peer.hash_to_curve(each, b"TEST").to_compressed_bytes() for each in messages]
    assert split(pointmill.hash_to_curve(messages, b"TEST", group), size) == expected


def test_generators():
    expected = G1Point.hash_to_curve((2).to_bytes(8, "big"), b"TEST").to_compressed_bytes()
    assert split(pointmill.generators(3, "TEST"))[2] == expected


def test_map():
    elements = [number.to_bytes(48, "big") for number in (0, 1, 3**200)]
    expected = [G1Point.map_from_fp_be(each).to_compressed_bytes() for each in elements]
    assert split(pointmill.map(b"".join(elements))) == expected


@each_group
@pytest.mark.parametrize("backend", ["auto", "cpu", "scalar"])
def test_msm(group, peer, size, backend):
    points = pointmill.generate(50, group, seed=1)
    scalars = random.Random(2).randbytes(50 * 32)
    expected = peer_msm(peer, size, points, scalars)
    assert pointmill.msm(points, scalars, group, backend=backend) == expected
    assert pointmill.Bases(points, group, backend=backend).msm(scalars) == expected


def test_convert():
    points = pointmill.generate(5)
    expected = [G1Point.from_compressed_bytes(each).to_xy_bytes_be() for each in split(points)]
    assert split(pointmill.convert(points, to_uncompressed=True), 96) == expected


@pytest.mark.parametrize("method", ["auto", "bucket", "tate", "exact"])
def test_validate_lists_what_arkworks_refuses(method):
    planted = {0: "not_in_subgroup", 77: "bad_encoding", 599: "not_on_curve"}
    points = plant(pointmill.generate(600), planted)
    report = pointmill.validate(points, method=method)
    assert {point.index: point.reason for point in report.invalid} == planted
    assert (report.valid, bool(report), report.count, report.invalid_count) == (
        False,
        False,
        600,
        3,
    )
    assert report.error_log2 <= -128
    for index in planted:
        with pytest.raises(ValueError):
            G1Point.from_compressed_bytes(split(points)[index])


def test_blob_commitments(setup_path):
    setup = ckzg.load_trusted_setup(str(setup_path), 0)
    blobs = [pointmill.generate_scalars(4096, seed=seed) for seed in (1, 2)]
    expected = [ckzg.blob_to_kzg_commitment(blob, setup) for blob in blobs]
    options = {"bit_reverse": True, "strict_scalars": True}
    assert pointmill.msm(setup_path, blobs[0], section="g1_lagrange", **options) == expected[0]
    bases = pointmill.Bases(setup_path, section="g1_lagrange", precompute="1M")
    assert split(bases.msm(b"".join(blobs), batch=2, **options)) == expected


@pytest.mark.parametrize(
    "name", ["c-kzg/trusted_setup.txt", "consensus-specs/trusted_setup_4096.json"]
)
def test_ethereum_setup(vectors, name):
    report = pointmill.validate_file(str(vectors / name))
    assert (report.valid, report.count, report.invalid) == (True, 8257, [])
    assert {(each.name, each.group, each.count) for each in report.sections} == {
        ("g1_lagrange", "bls12-381-g1", 4096),
        ("g2_monomial", G2, 65),
        ("g1_monomial", "bls12-381-g1", 4096),
    }
