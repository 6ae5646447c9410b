"""Pairings, signatures, transforms, commitments and Groth16 proofs."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pointmill
import pytest
from samples import G2, as_hex, split

ORDER = pointmill.info().groups[G2].order


def scalars(values):
    return b"".join((value % ORDER).to_bytes(32, "big") for value in values)


def unhex(value):
    return [unhex(each) for each in value] if isinstance(value, list) else bytes.fromhex(value[2:])


def eth_cases(vectors, kind):
    cases = [
        json.loads(path.read_text()) for path in sorted((vectors / "eth-bls" / kind).iterdir())
    ]
    assert cases
    return [({k: unhex(v) for k, v in case["input"].items()}, case["output"]) for case in cases]


def test_pairings_are_bilinear():
    p, q = pointmill.generate(1), pointmill.generate(1, G2)
    g1 = pointmill.msm(p, scalars([6, -2, 1]), batch=3)
    g2 = pointmill.msm(q, scalars([1, 3, 1]), G2, batch=3, to_uncompressed=True)
    assert pointmill.check_pairings(g1, g2, lengths=[2, 1]) == [True, False]
    assert pointmill.check_pairings(g1[:96], g2[:384], G2) == [True]


def test_signatures_from_buffers_and_files(vectors, tmp_path):
    cases = eth_cases(vectors, "verify")
    keys, messages, signatures = (
        [given[name] for given, _ in cases] for name in ("pubkey", "message", "signature")
    )
    bad = [index for index, (_, valid) in enumerate(cases) if not valid]
    keys, signatures = b"".join(keys), b"".join(signatures)
    (tmp_path / "keys").write_bytes(as_hex(keys))
    (tmp_path / "messages").write_bytes(as_hex(b"".join(messages), 32))
    for inputs in ((keys, messages), (tmp_path / "keys", messages), (keys, tmp_path / "messages")):
        report = pointmill.verify_signatures(*inputs, signatures)
        assert (report.count, [each.index for each in report.invalid]) == (len(cases), bad)
    other = pointmill.verify_signatures(keys, messages, signatures, dst="OTHER")
    assert other.invalid_count == len(cases)
    with pytest.raises(ValueError, match="messages"):
        pointmill.verify_signatures(keys, messages[1:], signatures)


@pytest.mark.parametrize(
    ("kind", "verify", "name"),
    [
        ("aggregate_verify", pointmill.verify_aggregate, "messages"),
        ("fast_aggregate_verify", pointmill.verify_fast_aggregate, "message"),
    ],
)
def test_aggregates(vectors, kind, verify, name):
    for given, valid in eth_cases(vectors, kind):
        # One case has a short signature, and a wrong length is an error here.
        signature = given["signature"].ljust(96, b"\0")
        assert verify(b"".join(given["pubkeys"]), given[name], signature) is valid


@pytest.mark.parametrize(("generator", "coset"), [(None, None), (5, 3)])
def test_the_transform_is_its_definition(generator, coset, tmp_path):
    coefficients = [3**i for i in range(100, 108)]
    root = pow(generator or 7, (ORDER - 1) // 8, ORDER)
    points = [(coset or 1) * root**i for i in range(8)]
    values = scalars(sum(c * x**j for j, c in enumerate(coefficients)) for x in points)
    options = {"generator": generator, "coset": coset}
    given = scalars(coefficients)
    assert pointmill.ntt(given * 2, batch=2, **options) == values * 2
    assert pointmill.ntt(given, root=root, coset=coset) == values
    assert pointmill.ntt(values, inverse=True, **options) == given
    assert pointmill.ntt(given[::-1][:32], scalar_endian="little") == given[::-1][:32]
    (tmp_path / "list").write_text(json.dumps([str(each) for each in coefficients]))
    assert pointmill.ntt(tmp_path / "list", **options) == values


def test_the_transform_of_a_witness_file_is_big_endian(vectors):
    path = vectors / "circom/bls12_381/witness.wtns"
    assert pointmill.ntt(path, scalar_range=(0, 1)) == scalars([1])


def test_commitments_are_c_kzgs(vectors, setup_path, tmp_path):
    text = (vectors / "c-kzg/blob_to_kzg_commitment/valid_blob_2.yaml").read_text()
    blob, commitment = map(unhex, re.findall(r"0x\w+", text))
    (tmp_path / "blob").write_bytes(blob)
    assert pointmill.commit(tmp_path / "blob", setup_path) == commitment
    setup = pointmill.Bases(setup_path, section="g1_lagrange")
    assert split(pointmill.commit(blob * 2, setup)) == [commitment] * 2
    with pytest.raises(ValueError, match="scalar"):
        pointmill.commit(b"\xff" * len(blob), setup)


@pytest.mark.parametrize("curve", ["bn254", "bls12_381"])
def test_proofs_from_each_kind_of_witness(vectors, curve):
    folder = vectors / "circom" / curve
    prover = pointmill.Prover(folder / "circuit.zkey")
    wtns = (folder / "witness.wtns").read_bytes()
    little = wtns[-32 * prover.wires :]
    values = [int.from_bytes(each, "little") for each in split(little, 32)]
    with ThreadPoolExecutor() as pool:
        proofs = list(pool.map(prover.prove, [str(folder / "witness.wtns"), wtns, values]))
    proofs.append(prover.prove(little, scalar_endian="little"))
    assert len({json.dumps(each.proof) for each in proofs}) == 4
    assert proofs[0].public == json.loads((folder / "public.json").read_text())
    assert pointmill.verify_proofs(folder / "verification_key.json", proofs)

    proofs[2].public[0] = str(int(proofs[2].public[0]) ^ 1)
    report = pointmill.verify_proofs(prover.verifying_key, proofs)
    assert [(each.index, each.reason) for each in report.invalid] == [(2, "bad_proof")]

    with pytest.raises(pointmill.InvalidWitness):
        prover.prove([1, values[1] ^ 1, *values[2:]])
    with pytest.raises(ValueError, match="witness"):
        prover.prove([1, -1, *values[2:]])


def test_a_proof_by_snarkjs_as_paths_or_json(vectors):
    names = ("verification_key.json", "public.json", "proof.json")
    paths = [vectors / "circom/bn254" / name for name in names]
    key, public, proof = (json.loads(path.read_text()) for path in paths)
    assert pointmill.verify_proof(*paths)
    assert pointmill.verify_proof(key, [int(each) for each in public], proof)
    with pytest.raises(ValueError, match="proof 0"):
        pointmill.verify_proof(key, public, {})


def test_a_key_without_contributions_proves_but_verifies_only_on_request(vectors):
    folder = vectors / "circom/bn254"
    prover = pointmill.Prover(folder / "no_contribution.zkey")
    proof, public = prover.prove(folder / "witness.wtns")
    report = pointmill.verify_proof(prover.verifying_key, public, proof)
    assert (report.valid, report.problems[0].check) == (False, "known_secret")
    assert pointmill.verify_proof(prover.verifying_key, public, proof, allow_insecure_key=True)
