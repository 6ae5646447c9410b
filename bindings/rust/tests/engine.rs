//! The API on bytes.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use pointmill::*;

const G1: Group = Group::Bls12_381G1;
const GENERATOR: &str =
    "97f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff9\
                         7a1aeffb3af00adb22c6bb";
const UNCOMPRESSED: PointFormat = PointFormat::new(Encoding::Standard, Form::Uncompressed);

fn engine() -> Engine {
    Engine::new().unwrap()
}

fn plain() -> Options<'static> {
    Options::default()
}

fn points(count: u64, bad: u64) -> Buffer {
    engine().generate(G1, count, 7, bad, &plain()).unwrap()
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn scalars(values: &[u8]) -> Vec<u8> {
    values.iter().flat_map(|&value| [[0; SCALAR_SIZE - 1].as_slice(), &[value]].concat()).collect()
}

fn file_with(name: &str, content: impl AsRef<[u8]>) -> PathBuf {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, content).unwrap();
    path
}

#[track_caller]
fn assert_fails<T: std::fmt::Debug>(result: Result<T>, kind: ErrorKind, cause: &str) {
    let error = result.unwrap_err();
    assert_eq!(error.kind(), kind, "{error}");
    assert!(error.to_string().contains(cause), "{error}");
}

#[test]
fn the_library_has_the_crates_version_and_groups() {
    assert_eq!(version(), env!("CARGO_PKG_VERSION"));
    let header = include_str!("../../../include/pointmill/types.hpp");
    let lines = header.lines().skip_while(|line| !line.starts_with("enum class Group ")).skip(1);
    let enumerators = lines.map_while(|line| line.trim().split_once(','));
    let names: Vec<_> = enumerators.map(|(name, _)| name.replace('_', "-")).collect();
    assert_eq!(names, Group::ALL.iter().map(Group::to_string).collect::<Vec<_>>());
    for &group in Group::ALL {
        assert_eq!(group.name().parse::<Group>().unwrap(), group);
        assert!(group.point_size(PointFormat::default()).unwrap() >= 32);
    }
    assert_eq!(Group::Bn254G2.point_size(UNCOMPRESSED).unwrap(), 128);
}

#[test]
fn hashing_gives_rfc_9380s_points() {
    let dst = b"QUUX-V01-CS02-with-BLS12381G1_XMD:SHA-256_SSWU_RO_";
    let options = Options { output: UNCOMPRESSED, ..plain() };
    let hashed = engine().hash(G1, &["", "abc"], dst, &options).unwrap();
    assert_eq!(hashed.len(), 192);
    assert_eq!(hex(&hashed[..16]), "052926add2207b76ca4fa57a8734416c");
    assert_eq!(hex(&hashed[96..112]), "03567bc5ef9c690c2ab2ecdf6a96ef1c");

    for other in [
        Options { map: Map::Svdw, ..options },
        Options { construction: Construction::Nonuniform, ..options },
    ] {
        assert_ne!(engine().hash(G1, &["", "abc"], dst, &other).unwrap(), hashed);
    }
}

#[test]
fn validation_lists_the_points_that_exact_tests_refuse() {
    let points = points(300, 3);
    let [batched, exact] = [Method::Bucket, Method::Exact].map(|method| {
        engine().validate(G1, &points, &Options { method, soundness_bits: 200, ..plain() }).unwrap()
    });
    assert_eq!((batched.count, batched.invalid.len(), batched.is_valid()), (300, 3, false));
    assert_eq!((batched.method, exact.method), (Method::Bucket, Method::Exact));
    assert_eq!(batched.invalid, exact.invalid);
    assert!(batched.error_log2 <= -200.0);
    assert_eq!(batched.invalid[0].reason.to_string(), "not_in_subgroup");
    assert_eq!(batched.invalid[0].line, None);

    let error = engine().convert(G1, &points, &plain()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidPoints);
    assert_eq!(error.report().unwrap().invalid, exact.invalid);
    let vouched = Options { vouched_unchecked: true, ..plain() };
    assert_eq!(engine().convert(G1, &points, &vouched).unwrap(), points);
}

#[test]
fn infinity_is_valid_unless_rejected() {
    let infinity = [[0xc0].as_slice(), &[0; 47]].concat();
    let report = engine().validate(G1, &infinity, &plain()).unwrap();
    assert!(report.is_valid() && report.infinity_count == 1);
    let strict = Options { reject_infinity: true, ..plain() };
    assert_eq!(
        engine().validate(G1, &infinity, &strict).unwrap().invalid[0].reason,
        Reason::Infinity
    );
}

#[test]
fn conversions_and_strings_round_trip() {
    let (engine, points) = (engine(), points(5, 0));
    let evm = PointFormat::new(Encoding::Evm, Form::Uncompressed);
    let converted = engine.convert(G1, &points, &Options { output: evm, ..plain() }).unwrap();
    assert_eq!(converted.len(), 5 * 128);
    assert_eq!(engine.convert(G1, &converted, &Options { input: evm, ..plain() }).unwrap(), points);

    let strings = engine.encode(G1, &points, &plain()).unwrap();
    assert_eq!(strings.len(), 5 * G1.string_size(Scheme::Squared).unwrap());
    assert_ne!(engine.encode(G1, &points, &plain()).unwrap(), strings);
    assert_eq!(engine.decode(G1, &strings, &plain()).unwrap(), points);

    let mapped = engine.map(G1, &[1; 96], &plain()).unwrap();
    assert_eq!(engine.validate(G1, &mapped, &plain()).unwrap().count, 2);
}

#[test]
fn sums_follow_their_options() {
    let (engine, points) = (engine(), points(4, 0));
    let point = |i: usize| &points[48 * i..][..48];
    let sums = |values: &[u8], options| engine.msm(G1, &points, values, &options).unwrap();
    let second = scalars(&[0, 1, 0, 0]);

    assert_eq!(sums(&second, plain()), point(1));
    assert_eq!(sums(&second, Options { bit_reverse: true, ..plain() }), point(2));
    let reversed: Vec<_> = second.iter().rev().copied().collect();
    let little = Options { scalar_encoding: ScalarEncoding::LittleEndian, ..plain() };
    assert_eq!(sums(&reversed, little), point(2));
    let spread = scalars(&[0, 9, 0, 9, 0, 9, 1, 9]);
    assert_eq!(sums(&spread, Options { scalar_stride: 64, ..plain() }), point(3));
    let two_rows = scalars(&[1, 0, 0, 0, 0, 1, 0, 0]);
    assert_eq!(sums(&two_rows, Options { batch: 2, ..plain() }), points[..96]);
    let rows = Options { rows: &[1..3, 3..4], ..plain() };
    assert_eq!(sums(&scalars(&[0, 1, 1]), rows), points[96..]);

    let strict = Options { strict_scalars: true, ..plain() };
    assert_fails(engine.msm(G1, &points, &[0xff; 128], &strict), ErrorKind::Input, "scalar");
}

#[test]
fn bases_outlive_their_engine_and_serve_many_threads() {
    let (points, scalars) = (points(64, 0), [0x5a; 64 * SCALAR_SIZE]);
    let expected = engine().msm(G1, &points, &scalars, &plain()).unwrap();
    let small = engine().prepare(G1, &points, &plain()).unwrap();
    let bases = engine().prepare(G1, &points, &Options { precompute_bytes: 1 << 20, ..plain() });
    let bases = bases.unwrap();
    assert!(bases.count() == 64 && bases.memory_bytes() > small.memory_bytes());
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(bases.msm(&scalars, &plain()).unwrap(), expected));
        }
    });
    assert_fails(bases.msm(&scalars[32..], &plain()), ErrorKind::Usage, "63");
}

#[test]
fn files_are_read_with_their_options() {
    let path = file_with("points.hex", format!("{GENERATOR}\n\n{}\n", "f".repeat(96)));
    let report = engine().validate_file(&path, &FileOptions::default(), &plain()).unwrap();
    let [bad] = &report.invalid[..] else { panic!("{report:?}") };
    assert_eq!((bad.index, bad.line, bad.reason), (1, Some(3), Reason::BadEncoding));
    assert_eq!((report.sections[0].group, report.sections[0].invalid_count), (G1, 1));

    let first = FileOptions { range: Some(0..1), ..Default::default() };
    let bases = engine().prepare_file(&path, &first, &plain()).unwrap();
    assert_eq!(hex(&bases.msm(&scalars(&[1]), &plain()).unwrap()), GENERATOR);

    let (group, output) =
        (Group::Bn254G2, PointFormat::new(Encoding::Arkworks, Form::Uncompressed));
    let records = engine().generate(group, 3, 1, 0, &Options { output, ..plain() }).unwrap();
    let path = file_with("vector.bin", [&3u64.to_le_bytes(), &*records].concat());
    let file = FileOptions {
        group: Some(group),
        format: FileFormat::ArkworksVec,
        encoding: Encoding::Arkworks,
        uncompressed: true,
        ..Default::default()
    };
    let report = engine().validate_file(path, &file, &plain()).unwrap();
    assert!(report.is_valid() && report.count == 3);
}

#[test]
fn a_list_of_keys_has_a_column_and_no_infinity_or_duplicates() {
    let (row, infinity) = (format!("{GENERATOR},{GENERATOR}\n"), format!("c0{:094}", 0));
    let path = file_with("keys.csv", format!("old,new\n{row}{row}{GENERATOR},{infinity}\n"));
    let file = FileOptions { column: Some("new"), ..Default::default() };
    let unique = Options { reject_duplicates: true, ..plain() };
    let report = engine().validate_file(&path, &file, &unique).unwrap();
    let reasons: Vec<_> = report.invalid.iter().map(|point| point.reason).collect();
    assert_eq!(reasons, [Reason::Duplicate, Reason::Infinity]);
    let allowing = FileOptions { allow_infinity: true, ..file.clone() };
    assert!(engine().validate_file(&path, &allowing, &plain()).unwrap().is_valid());

    let line = AtomicU64::new(0);
    let note = |point: InvalidPoint| line.store(point.line.unwrap(), Ordering::Relaxed);
    let dropping = Options { drop_invalid: Some(&note), ..unique };
    let kept = engine().convert_file(&path, &file, &dropping).unwrap();
    assert_eq!((hex(&kept), line.load(Ordering::Relaxed)), (format!("{GENERATOR}{infinity}"), 3));
}

#[test]
fn only_a_conversion_drops_bad_points() {
    let (points, dropping) = (points(10, 3), Options { drop_invalid: Some(&drop), ..plain() });
    assert_eq!(engine().convert(G1, &points, &dropping).unwrap().len(), 7 * 48);
    assert_eq!(engine().validate(G1, &points, &dropping).unwrap().invalid.len(), 3);
}

#[test]
fn a_tag_chooses_what_is_left_open() {
    let dst = b"APP-V01-BLS12381G2_XMD:SHA-256_SSWU_NU_";
    let hash = |group: Option<Group>, construction| {
        engine().hash(group, &["abc"], dst, &Options { construction, ..plain() }).unwrap()
    };
    let chosen = hash(None, Construction::Standard);
    assert_eq!(chosen, hash(Some(Group::Bls12_381G2), Construction::Nonuniform));
    assert_ne!(chosen, hash(None, Construction::RandomOracle));
}

#[test]
fn ellswift_keys_decode_and_are_made_only_by_name() {
    let (group, swift) = (Group::Secp256k1, Options { scheme: Scheme::EllSwift, ..plain() });
    let sizes = group.key_sizes(swift.scheme).unwrap();
    let pair = engine().keygen(group, 1, &swift).unwrap();
    let (public_key, string) = pair[sizes.secret_key..].split_at(sizes.public_key);
    assert_eq!(engine().decode(group, string, &swift).unwrap(), public_key);
    assert_fails(engine().keygen(group, 1, &plain()), ErrorKind::Usage, "ellswift");
}

#[test]
fn misuse_is_an_error_with_its_cause() {
    use ErrorKind::{Input, Usage};
    let (engine, points, file) = (engine(), points(2, 0), FileOptions::default());
    let two = scalars(&[1, 2]);
    let msm = |options| engine.msm(G1, &points, &two, &options);

    assert_fails("bls12-381".parse::<Group>(), Usage, "bls12-381-g1");
    assert_fails(engine.validate(G1, &points[1..], &plain()), Input, "95");
    assert_fails(engine.decode(G1, &[0; 5], &plain()), Input, "5 bytes");
    assert_fails(engine.hash(G1, &["abc"], b"", &plain()), Usage, "empty");
    assert_fails(engine.msm(G1, &points, &two[..32], &plain()), Usage, "1 scalar");
    assert_fails(engine.msm(G1, &points, &two[1..], &plain()), Input, "63");
    assert_fails(msm(Options { batch: 0, ..plain() }), Usage, "batch");
    assert_fails(msm(Options { soundness_bits: 0, ..plain() }), Usage, "soundness");
    assert_fails(msm(Options { soundness_bits: 257, ..plain() }), Usage, "256");
    let backwards = [std::ops::Range { start: 2, end: 0 }];
    assert_fails(msm(Options { rows: &backwards, ..plain() }), Usage, "2..0");
    assert!(msm(Options { rows: &[0..1, u64::MAX - 1..u64::MAX], ..plain() }).is_err());
    assert!(msm(Options { scalar_stride: usize::MAX, ..plain() }).is_err());
    assert!(msm(Options { batch: u64::MAX, ..plain() }).is_err());
    assert!(engine.generate(G1, u64::MAX, 0, 0, &plain()).is_err());
    assert_fails(G1.point_size(PointFormat::new(Encoding::Sec1, Form::Compressed)), Usage, "sec1");

    assert_fails(engine.validate_file("no such file", &file, &plain()), Input, "no such file");
    assert_fails(engine.validate_file("a\0b", &file, &plain()), Usage, "zero byte");
    let section = FileOptions { section: Some("tau_g9"), ..file };
    let path = file_with("one.hex", GENERATOR);
    assert!(engine.validate_file(path, &section, &plain()).is_err());

    let devices = vec![1 << 20];
    let absent = EngineOptions { backend: Backend::Cuda, devices, ..Default::default() };
    assert_fails(Engine::with_options(&absent), ErrorKind::Device, "CUDA");

    assert_eq!(msm(plain()).unwrap().len(), 48);
}

#[test]
fn empty_input_is_no_error() {
    assert_eq!(engine().validate(G1, &[], &plain()).unwrap().count, 0);
    assert!(engine().hash(G1, &[""; 0], b"tag", &plain()).unwrap().is_empty());
}

#[test]
fn the_engine_takes_its_options() {
    let options = EngineOptions { backend: Backend::Scalar, threads: 3, ..Default::default() };
    let engine = Engine::with_options(&options).unwrap();
    assert_eq!((engine.threads(), engine.backend().as_str()), (3, "scalar"));
}

#[test]
fn a_call_can_be_followed_and_cancelled() {
    let (engine, points) = (engine(), points(100, 0));
    let done = AtomicU64::new(0);
    let follow = |count, _| done.store(count, Ordering::Relaxed);
    let followed = Options { on_progress: Some(&follow), ..plain() };
    assert!(engine.validate(G1, &points, &followed).unwrap().is_valid());
    assert_eq!(done.load(Ordering::Relaxed), 100);

    let cancelled = Options { cancel: Some(&AtomicBool::new(true)), ..plain() };
    assert_fails(engine.validate(G1, &points, &cancelled), ErrorKind::Cancelled, "cancel");
}

#[test]
#[should_panic = "from the callback"]
fn a_panic_in_a_callback_reaches_the_caller() {
    let options = Options { on_progress: Some(&|_, _| panic!("from the callback")), ..plain() };
    drop(engine().validate(G1, &points(100, 0), &options));
}
