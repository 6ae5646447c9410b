"""Shards on a real Ray cluster of two nodes, both on this machine's loopback."""

import math
import os
import shutil
from fractions import Fraction
from functools import partial

import pointmill
import psutil
import pytest
import ray
from pointmill import distributed
from pointmill.distributed._connection import on_loopback
from pointmill.distributed._pool import Pool, Task, find_slots
from pointmill.distributed._reports import shard_checks
from ray.cluster_utils import Cluster
from samples import BAD, HERMEZ, INFINITY, as_hex, plant

PLANTED = {0: "not_in_subgroup", 199: "bad_encoding", 200: "not_on_curve", 999: "not_in_subgroup"}
POINTS = pointmill.generate(1000, seed=5)
SCALARS = pointmill.generate_scalars(1000, seed=6)


@pytest.fixture(scope="module")
def cluster():
    with on_loopback() as head:
        nodes = Cluster(initialize_head=True, head_node_args=head, enable_token_auth=False)
        nodes.add_node(resources=head["resources"])
        yield nodes
        ray.shutdown()
        nodes.shutdown()


@pytest.fixture
def validate(cluster):
    return partial(distributed.validate_file, address=cluster.address, shard_points=200)


@pytest.fixture
def msm(cluster):
    return partial(distributed.msm, address=cluster.address, shard_points=300)


@pytest.fixture
def write(tmp_path):
    def write(name, data):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return write


def workers():
    """Those among this process's own descendants."""
    found = []
    for child in psutil.Process().children(recursive=True):
        try:
            if "ray::PointmillWorker" in " ".join(child.cmdline()):
                found.append(child)
        except psutil.NoSuchProcess:
            continue
    return found


def test_a_list_gives_the_single_machine_report(validate, write, monkeypatch):
    path = write("points", plant(POINTS, PLANTED) + INFINITY)
    monkeypatch.chdir(path.parent)
    progress = []
    report = validate("points", method="bucket", on_progress=lambda *seen: progress.append(seen))
    assert report == pointmill.validate_file(path)
    assert {point.index: point.reason for point in report.invalid} == PLANTED | {1000: "infinity"}
    assert (report.method, report.soundness_bits, report.infinity_count) == ("bucket", 128, 1)
    assert (len(progress), progress[-1]) == (6, (1001, 1001))


def test_the_bounds_of_batched_shards_add_up(validate, write):
    path = write("points", pointmill.generate(1 << 13, uncompressed=True))
    report = validate(path, method="bucket", soundness_bits=20, shard_points=1 << 10)
    assert report.valid
    assert -math.inf < report.error_log2 <= -20


@pytest.mark.parametrize("bits", [1, 128, 250, 256])
def test_the_shares_of_the_error_never_exceed_it(bits):
    checks = [shard_checks(bits, number) for number in range(1, 5000)]
    batched = [each["soundness_bits"] for each in checks if each.get("method") != "exact"]
    assert sum(Fraction(1, 2**each) for each in batched) <= Fraction(1, 2**bits)
    assert all(each["soundness_bits"] <= 256 for each in checks)


@pytest.mark.parametrize(
    "name", ["c-kzg/trusted_setup.txt", "consensus-specs/trusted_setup_4096.json"]
)
def test_a_setup_keeps_its_sections_and_lines(validate, write, vectors, name):
    text = (vectors / name).read_bytes()
    for section, index, record in (
        ("g1_lagrange", 3000, BAD["not_in_subgroup"]),
        ("g1_monomial", 4095, INFINITY),
    ):
        old = pointmill.convert(vectors / name, section=section, point_range=(index, index + 1))
        text = text.replace(old.hex().encode(), record.hex().encode())
    path = write("setup", text)
    report = validate(path, shard_points=3000, points_only=True)
    assert report == pointmill.validate_file(path, points_only=True)
    assert "powers" in report.not_checked
    assert [point.reason for point in report.invalid if point.line] in (
        ["not_in_subgroup", "infinity"],
        ["infinity", "not_in_subgroup"],
    )


def test_a_binary_container(validate, write, vectors):
    data = bytearray((vectors / "snarkjs/bls12_381_pow8_phase1.ptau").read_bytes())
    data[30_000] ^= 1
    data[90_000] ^= 1
    path = write("powers.ptau", data)
    report = validate(path, method="tate")
    assert report == pointmill.validate_file(path)
    assert [point.section for point in report.invalid] == ["tau_g1", "tau_g2"]


def test_the_structure_is_checked_too(validate, vectors, monkeypatch):
    monkeypatch.chdir(vectors / "circom/bn254")
    report = validate("no_contribution.zkey")
    assert report == pointmill.validate_file("no_contribution.zkey")
    assert report.problems[0].check == "known_secret"
    report = validate("circuit.zkey", circuit="circuit.r1cs", setup=vectors / HERMEZ)
    assert (report.valid, report.not_checked, len(report.contributions)) == (True, [], 3)


def test_duplicates_are_found_across_shards(validate, write):
    report = validate(write("points", POINTS + POINTS[:48]), reject_duplicates=True)
    assert [(point.index, point.reason) for point in report.invalid] == [(1000, "duplicate")]


def test_a_killed_worker_changes_nothing(validate, write):
    path = write("points", as_hex(plant(POINTS, PLANTED), line_end="\r\n"))
    killed = []

    def kill_once(done, total):
        if not killed:
            assert done < total
            killed.extend(workers())
            for worker in killed:
                worker.kill()

    with pytest.warns(RuntimeWarning, match="worker .* was lost"):
        report = validate(path, shard_points=50, on_progress=kill_once)
    assert killed
    assert report == pointmill.validate_file(path)


def test_a_shard_that_keeps_killing_workers_ends_the_job(cluster):
    slots = find_slots(distributed._connection.connect(cluster.address).nodes(), use_gpus=False)
    with (
        pytest.warns(RuntimeWarning, match="was lost"),
        pytest.raises(pointmill.DeviceError, match="tried 3 times"),
        Pool(ray, slots[:1]) as pool,
    ):
        list(pool.run(iter([Task(os._exit, 1, 1)])))


def test_a_file_that_changes_is_refused(validate, write):
    path = write("points", POINTS)
    other = write("other", POINTS[48:] + POINTS[:48])
    with pytest.raises(ValueError, match="not the file of the job's start"):
        validate(
            path,
            shard_points=50,
            on_progress=lambda *_: other.exists() and shutil.move(other, path),
        )


def test_msm_with_scalars_from_anywhere(msm, write):
    points = write("points", as_hex(POINTS))
    expected = pointmill.msm(POINTS, SCALARS, to_encoding="evm")
    for scalars in (SCALARS, str(write("raw", SCALARS)), write("hex", as_hex(SCALARS, 32))):
        assert msm(points, scalars, to_encoding="evm") == expected


def test_msm_of_a_key_and_a_witness(msm, vectors):
    folder = vectors / "groth16-zkey/bls12_381/poseidon"
    inputs = folder / "circuit.zkey", folder / "witness.wtns"
    options = {"section": "B2", "point_range": (2, None), "scalar_range": (2, None)}
    assert msm(*inputs, shard_points=80, **options) == pointmill.msm(*inputs, **options)


def test_msm_lists_the_bad_points_of_every_shard(msm, write):
    path = write("points", plant(POINTS, PLANTED))
    with pytest.raises(pointmill.InvalidPoints, match="4 of 1000") as raised:
        msm(path, SCALARS)
    assert raised.value.report == pointmill.validate_file(path)


def test_msm_refuses_wrong_scalars(msm, write):
    points = write("points", POINTS)
    with pytest.raises(ValueError, match="1000 points but 1001 scalars"):
        msm(points, write("long", SCALARS + bytes(32)))
    with pytest.raises(ValueError, match="points but 9 scalars"):
        msm(points, SCALARS[: 9 * 32])
    with pytest.raises(ValueError, match="past the end"):
        msm(points, write("short", SCALARS[:-32]))
    with pytest.raises(ValueError, match=r"from scalar 900: .*scalar 99\b"):
        msm(points, SCALARS[:-32] + b"\xff" * 32, strict_scalars=True)


def test_wrong_arguments(validate, write, tmp_path):
    path = write("points", POINTS)
    os.mkfifo(tmp_path / "pipe")
    for call, error, cause in [
        (partial(validate, tmp_path / "missing"), FileNotFoundError, "missing"),
        (partial(validate, tmp_path / "pipe"), ValueError, "regular file"),
        (partial(validate, write("short", POINTS[:-1])), ValueError, "cut off"),
        (partial(validate, path, "bls12"), ValueError, "group"),
        (partial(validate, path, soundness_bits=257), ValueError, "from 1 to 256"),
        (partial(validate, path, soundness_bits=256, method="fast"), ValueError, "method"),
        (partial(validate, path, shard_points=0), ValueError, "shard_points"),
        (partial(validate, path, devices=[0]), ValueError, "devices"),
        (partial(validate, path, batch=2), TypeError, "batch"),
        (partial(validate, path, threads="2"), TypeError, "threads"),
    ]:
        with pytest.raises(error, match=cause):
            call()


def test_one_slot_for_each_gpu_or_node():
    nodes = [
        {"NodeID": "head", "Alive": True, "Resources": {}},
        {"NodeID": "gone", "Alive": False, "Resources": {"CPU": 4.0}},
        {"NodeID": "cpu", "Alive": True, "Resources": {"CPU": 4.0}},
        {"NodeID": "gpu", "Alive": True, "Resources": {"CPU": 6.0, "GPU": 2.0}},
    ]

    def found(use_gpus):
        return [(slot.node_id, slot.gpus, slot.threads) for slot in find_slots(nodes, use_gpus)]

    assert found(True) == [("cpu", 0, 4), ("gpu", 1, 3), ("gpu", 1, 3)]
    assert found(False) == [("cpu", 0, 4), ("gpu", 0, 6)]


def test_a_lost_node_changes_nothing(cluster, validate, write):
    """Last, as it leaves one node."""
    path = write("points", plant(POINTS, PLANTED))

    def remove_node(*_):
        for node in list(cluster.worker_nodes):
            cluster.remove_node(node)

    with pytest.warns(RuntimeWarning, match="was lost"):
        report = validate(path, shard_points=10, on_progress=remove_node)
    assert report == pointmill.validate_file(path)
