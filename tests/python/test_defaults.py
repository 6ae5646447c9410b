"""Verdicts on files, and the defaults that follow from the input."""

import pickle

import pointmill
import pytest
from samples import G2, HERMEZ, INFINITY, as_hex, plant, split

POINTS = pointmill.generate(8, seed=3)


def test_a_forgeable_key_is_not_valid(vectors):
    path = vectors / "circom/bn254/no_contribution.zkey"
    report = pointmill.validate_file(path)
    assert (bool(report), report.invalid, report.problems[0].check) == (False, [], "known_secret")
    assert "problems=" in repr(report)
    assert pickle.loads(pickle.dumps(report)) == report == pointmill.validate(path)

    points = pointmill.validate_file(path, points_only=True)
    assert (points.valid, points.checks) == (True, ["points"])
    assert "known_secret" in points.not_checked


def test_a_key_against_its_circuit(vectors):
    folder = vectors / "circom/bn254"
    alone = pointmill.validate_file(folder / "circuit.zkey")
    assert (alone.valid, alone.not_checked, bool(alone.notes)) == (True, ["circuit"], True)
    published = "".join((folder / "zkey_verify.txt").read_text().split())
    assert [each.beacon for each in alone.contributions] == [False, False, True]
    assert all(each.hash and each.hash in published for each in alone.contributions)

    whole = pointmill.validate_file(
        folder / "circuit.zkey", circuit=folder / "circuit.r1cs", setup=vectors / HERMEZ
    )
    assert (whole.valid, whole.not_checked) == (True, [])


def test_deposits(vectors):
    report = pointmill.validate_file(vectors / "staking/deposit_data.json")
    deposit = report.deposits[0]
    assert (report.valid, deposit.network, deposit.amount_gwei) == (True, "holesky", 32 * 10**9)
    assert deposit.withdrawal_address.lower() == "0x0f51bb10119727a7e5ea3538074fb341f56b09ad"


def test_infinity_in_a_file(tmp_path):
    path = tmp_path / "keys"
    path.write_bytes(as_hex(POINTS + INFINITY))
    assert pointmill.validate_file(path).invalid == [pointmill.InvalidPoint(8, "infinity", None, 9)]
    assert pointmill.validate_file(path, allow_infinity=True)
    assert pointmill.convert(path) == POINTS + INFINITY


def test_a_column_with_duplicates(tmp_path):
    path = tmp_path / "keys.csv"
    rows = "".join(f"{POINTS[:48].hex()},{point.hex()}\n" for point in split(POINTS))
    path.write_text("old,new\n" + rows)
    with pytest.raises(ValueError, match="column"):
        pointmill.validate_file(path)
    assert pointmill.convert(path, column="new", reject_duplicates=True) == POINTS
    report = pointmill.validate_file(path, column="old", reject_duplicates=True)
    assert [point.reason for point in report.invalid] == ["duplicate"] * 7


def test_dropping_bad_points():
    dropped = []
    points = plant(POINTS, {7: "not_in_subgroup"})
    assert pointmill.convert(points, drop_invalid=True, on_dropped=dropped.append) == POINTS[:-48]
    assert dropped == pointmill.validate(points).invalid


def test_a_file_of_little_endian_scalars_is_not_summed_as_big_endian(tmp_path):
    scalars = pointmill.generate_scalars(64)
    points = pointmill.generate(64)
    path = tmp_path / "scalars"
    path.write_bytes(b"".join(each[::-1] for each in split(scalars, 32)))
    with pytest.raises(ValueError, match="endian"):
        pointmill.msm(points, path)
    assert pointmill.msm(points, path, scalar_endian="little") == pointmill.msm(points, scalars)


def test_a_tag_chooses_what_is_left_open():
    dst = "APP-V01-BLS12381G2_XMD:SHA-256_SSWU_NU_"
    chosen = pointmill.hash_to_curve([bytes(8)], dst)
    assert chosen == pointmill.hash_to_curve([bytes(8)], dst, G2, construction="nu")
    assert chosen == pointmill.generators(1, dst)
    assert chosen != pointmill.hash_to_curve([bytes(8)], dst, construction="ro")
    assert len(pointmill.hash_to_curve([b""], dst, "bls12-381-g1")) == 48


def test_keys_are_not_decoded_under_a_guessed_scheme():
    strings = b"".join(pair.string for pair in pointmill.keygen(2))
    with pytest.raises(ValueError, match="elligator2"):
        pointmill.decode(strings, "curve25519")
    strings = b"".join(pair.string for pair in pointmill.keygen(3, scheme="ellswift"))
    with pytest.raises(ValueError, match="ellswift"):
        pointmill.decode(strings, "secp256k1")


def test_ellswift():
    (pair,) = pointmill.keygen(1, scheme="ellswift")
    swift = {"group": "secp256k1", "scheme": "ellswift"}
    assert pointmill.decode(pair.string, **swift) == pair.public_key
    string = pointmill.encode(pair.public_key, **swift)
    assert (len(string), pointmill.decode(string, **swift)) == (64, pair.public_key)
