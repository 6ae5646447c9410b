// The C API, in C99. docs/c.md is its guide. These rules hold for every function:
//
// - A function that can fail returns a status. Its last argument may be NULL; otherwise it receives
//   NULL on success, and on failure an error for `pointmill_error_free`. No exception escapes.
// - Handles come back through pointers, which receive NULL on failure. Each has a `_free` function,
//   which accepts NULL. Handles may be freed in any order, and used from several threads at once.
// - Groups go by name, such as "bls12-381-g1". Sizes of buffers are in bytes. A pointer may be NULL
//   if its size is 0. No input needs any alignment, and none is kept after the call.
// - Options may be NULL, and a member that is 0 takes its default. `size` must be the struct's
//   `sizeof`. Later releases add members at the end: a shorter struct gets their defaults, and a
//   longer one is accepted if all that this release does not know is 0.
#ifndef POINTMILL_POINTMILL_H
#define POINTMILL_POINTMILL_H

// NOLINTBEGIN(modernize-*, performance-enum-size): this is C.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Constants. Members and arguments hold them as uint32_t. Later releases add values.

typedef uint32_t pointmill_status;
enum {
  POINTMILL_OK = 0,
  POINTMILL_ERROR_USAGE = 1,           ///< The arguments make no sense.
  POINTMILL_ERROR_INPUT = 2,           ///< A file or buffer is not what it claims to be.
  POINTMILL_ERROR_INVALID_POINTS = 3,  ///< `pointmill_error_report` lists them.
  POINTMILL_ERROR_DEVICE = 4,          ///< A back end is missing or failed.
  POINTMILL_ERROR_MEMORY = 5,
  POINTMILL_ERROR_SYSTEM = 6,  ///< The operating system refused: randomness, threads, output.
  POINTMILL_ERROR_CANCELLED = 7,
  POINTMILL_ERROR_QUEUE_FULL = 8,
  POINTMILL_ERROR_INTERNAL = 9,         ///< A bug here, or an exception from a callback.
  POINTMILL_ERROR_INVALID_WITNESS = 10  ///< It does not satisfy the circuit.
};

/// docs/formats.md has each layout.
enum {
  POINTMILL_ENCODING_STANDARD = 0,  ///< The group's default.
  POINTMILL_ENCODING_ZCASH = 1,
  POINTMILL_ENCODING_GNARK = 2,
  POINTMILL_ENCODING_ARKWORKS = 3,
  POINTMILL_ENCODING_EVM = 4,
  POINTMILL_ENCODING_SNARKJS = 5,
  POINTMILL_ENCODING_MONTGOMERY = 6,  ///< An affine point in memory: blst, gnark, arkworks 0.6.
  POINTMILL_ENCODING_MONTGOMERY_FLAGGED = 7,  ///< Then an infinity byte and padding: arkworks 0.5.
  POINTMILL_ENCODING_SEC1 = 8,
  POINTMILL_ENCODING_NATIVE = 9,
  POINTMILL_ENCODING_TERNARY_COMPRESSED = 10,
  POINTMILL_ENCODING_PASTA = 11
};

/// Ignored by encodings that are never compressed.
enum {
  POINTMILL_FORM_COMPRESSED = 0,
  POINTMILL_FORM_UNCOMPRESSED = 1,
  POINTMILL_FORM_MIXED = 2  ///< Input only: records of the uncompressed size, whose flags tell.
};

enum { POINTMILL_SCALAR_SIZE = 32 };
enum {
  POINTMILL_SCALARS_BIG_ENDIAN = 0,
  POINTMILL_SCALARS_LITTLE_ENDIAN = 1,  ///< Also arkworks' `BigInt`.
  POINTMILL_SCALARS_MONTGOMERY = 2      ///< gnark's `fr.Element` and arkworks' `Fr`.
};

enum {
  POINTMILL_BACKEND_AUTO = 0,
  POINTMILL_BACKEND_CUDA = 1,
  POINTMILL_BACKEND_CPU = 2,
  POINTMILL_BACKEND_SCALAR = 3,
  POINTMILL_BACKEND_IFMA = 4,
  POINTMILL_BACKEND_AVX2 = 5
};

enum {
  POINTMILL_METHOD_AUTO = 0,
  POINTMILL_METHOD_BUCKET = 1,
  POINTMILL_METHOD_TATE = 2,
  POINTMILL_METHOD_EXACT = 3
};

enum {
  POINTMILL_REASON_BAD_ENCODING = 0,
  POINTMILL_REASON_NOT_ON_CURVE = 1,
  POINTMILL_REASON_NOT_IN_SUBGROUP = 2,
  POINTMILL_REASON_INFINITY = 3,
  POINTMILL_REASON_NO_REPRESENTATIVE = 4,
  POINTMILL_REASON_DUPLICATE = 5,
  POINTMILL_REASON_BAD_SIGNATURE = 6,
  POINTMILL_REASON_BAD_PROOF = 7,
  POINTMILL_REASON_BAD_PUBLIC_INPUT = 8
};

/// What can be checked of a file. `Check` in pointmill/report.hpp describes each.
enum {
  POINTMILL_CHECK_POINTS = 0,
  POINTMILL_CHECK_KNOWN_SECRET = 1,
  POINTMILL_CHECK_CONSISTENCY = 2,
  POINTMILL_CHECK_POWERS = 3,
  POINTMILL_CHECK_LAGRANGE = 4,
  POINTMILL_CHECK_CONTRIBUTIONS = 5,
  POINTMILL_CHECK_CIRCUIT = 6
};

/// docs/hashing.md defines the maps, constructions and schemes.
enum {
  POINTMILL_MAP_STANDARD = 0,
  POINTMILL_MAP_SSWU = 1,
  POINTMILL_MAP_SVDW = 2,
  POINTMILL_MAP_SSWU_PAPER = 3,
  POINTMILL_MAP_SVDW_PAPER = 4,
  POINTMILL_MAP_CHECK = 5,
  POINTMILL_MAP_ELLIGATOR2 = 6,
  POINTMILL_MAP_SSWU_ARKWORKS = 7,
  POINTMILL_MAP_MAP2GROUP = 8,
  POINTMILL_MAP_MAP3GROUP = 9
};

enum {
  POINTMILL_CONSTRUCTION_DEFAULT = 0,  ///< That of the suite in the tag, or else `RANDOM_ORACLE`.
  POINTMILL_CONSTRUCTION_NONUNIFORM = 1,
  POINTMILL_CONSTRUCTION_ONE_TIME_PAD = 2,
  POINTMILL_CONSTRUCTION_RANDOM_ORACLE = 3
};

enum {
  /// `SQUARED`; for keys, the first of the group's `key_schemes`. Decoding refuses it where the
  /// strings could be those of another scheme.
  POINTMILL_SCHEME_DEFAULT = 0,
  POINTMILL_SCHEME_SQUARED = 1,
  POINTMILL_SCHEME_ELLIGATOR2 = 2,
  POINTMILL_SCHEME_SQUARED_CONSTANT_TIME = 3,
  POINTMILL_SCHEME_ELLSWIFT = 4
};

enum {
  POINTMILL_DISTRIBUTION_UNIFORM = 0,
  POINTMILL_DISTRIBUTION_ZERO_ONE_HEAVY = 1,
  POINTMILL_DISTRIBUTION_ALL_EQUAL = 2,
  POINTMILL_DISTRIBUTION_SMALL = 3
};

enum {
  POINTMILL_FILE_AUTO = 0,
  POINTMILL_FILE_RAW = 1,
  POINTMILL_FILE_HEX = 2,
  POINTMILL_FILE_GNARK_SLICE = 3,
  POINTMILL_FILE_GNARK_SRS = 4,
  POINTMILL_FILE_ARKWORKS_VEC = 5
};

enum {
  POINTMILL_JOB_QUEUED = 0,
  POINTMILL_JOB_RUNNING = 1,
  POINTMILL_JOB_SUCCEEDED = 2,
  POINTMILL_JOB_FAILED = 3,
  POINTMILL_JOB_CANCELLED = 4
};

enum {
  POINTMILL_VERDICT_VALID = 0,
  POINTMILL_VERDICT_BAD_PUBLIC_KEY = 1,
  POINTMILL_VERDICT_BAD_SIGNATURE = 2,
  POINTMILL_VERDICT_MISMATCH = 3
};

// Handles.

typedef struct pointmill_engine pointmill_engine;
typedef struct pointmill_bases pointmill_bases;
typedef struct pointmill_buffer pointmill_buffer;
typedef struct pointmill_error pointmill_error;
typedef struct pointmill_queue pointmill_queue;
typedef struct pointmill_job pointmill_job;
typedef struct pointmill_prover pointmill_prover;

// Small structs, whose layout never changes.

typedef struct pointmill_bytes {
  const void* data;
  size_t size;
} pointmill_bytes;

typedef struct pointmill_point_format {
  uint32_t encoding;
  uint32_t form;
  /// Input only: bytes from one record to the next, or 0 for records back to back. The buffer
  /// holds a whole stride for each record, the last one too.
  size_t stride;
} pointmill_point_format;

/// One sum of a batch: `count` points from `first_point`, times the next `count` scalars.
typedef struct pointmill_msm_row {
  uint64_t first_point;
  uint64_t count;
} pointmill_msm_row;

typedef struct pointmill_invalid_point {
  uint64_t index;    ///< From 0, within its section.
  uint64_t line;     ///< From 1; 0 where the input has no lines.
  uint32_t section;  ///< Position in the report's `sections`.
  uint32_t reason;
} pointmill_invalid_point;

typedef struct pointmill_section {
  const char* name;  ///< Empty for a plain list.
  const char* group;
  uint64_t count;
  uint64_t invalid_count;
  uint64_t infinity_count;
  bool infinity_allowed;
} pointmill_section;

/// Something wrong with a file's structure.
typedef struct pointmill_problem {
  const char* message;
  const char* section;  ///< Empty if it has no one place.
  uint64_t index;       ///< Within the section, if `has_index`.
  uint32_t check;
  bool has_index;
} pointmill_problem;

/// One step of a ceremony.
typedef struct pointmill_contribution {
  pointmill_bytes name;  ///< The participant's own text. It may hold any bytes, escape codes too.
  const char* hash;      ///< The one that the participant published, in hex.
  bool beacon;
} pointmill_contribution;

/// One entry of an Ethereum `deposit_data.json`.
typedef struct pointmill_deposit {
  const char* public_key;          ///< In hex.
  const char* network;             ///< Such as "mainnet", or the fork version in hex.
  const char* withdrawal_address;  ///< Empty if the credentials name a BLS key.
  uint64_t amount_gwei;
} pointmill_deposit;

/// These two are as in pointmill/proofs.hpp: `group` is G1 of the curve, points are uncompressed,
/// and scalars are big-endian. A caller may also fill them, and then does not free them.
typedef struct pointmill_proof {
  const char* group;
  pointmill_bytes a, b, c;
  pointmill_bytes public_inputs;
} pointmill_proof;

typedef struct pointmill_verifying_key {
  const char* group;
  pointmill_bytes alpha, beta, gamma, delta;
  pointmill_bytes inputs;  ///< snarkjs's IC.
} pointmill_verifying_key;

typedef struct pointmill_device {
  const char* name;
  uint64_t memory_bytes;
  int ordinal;
  int compute_capability;  ///< 90 for sm_90.
} pointmill_device;

/// A record of `pointmill_keygen`, in this order.
typedef struct pointmill_key_sizes {
  size_t secret_key;
  size_t public_key;
  size_t string;
} pointmill_key_sizes;

typedef struct pointmill_signature_sizes {
  size_t secret_key;
  size_t public_key;
  size_t signature;
} pointmill_signature_sizes;

// Structs that the library allocates. Later releases add members at the end.

typedef struct pointmill_report {
  uint64_t count;
  uint64_t invalid_count;  ///< Of bad points only: the verdict is `valid`.
  uint64_t infinity_count;
  const pointmill_section* sections;
  size_t section_count;
  const pointmill_invalid_point* invalid;  ///< In input order.
  size_t listed_count;                     ///< `invalid_count`, or 0 if `on_invalid` took them.
  const char* backend;
  uint32_t method;
  uint32_t soundness_bits;
  double error_log2;       ///< Of the proven bound on missing a bad point; minus infinity if exact.
  bool valid;              ///< No point is bad, and there is no problem.
  const uint32_t* checks;  ///< Those that ran, whether they passed or not.
  size_t check_count;
  const uint32_t* not_checked;  ///< Those that apply to this file, but did not run.
  size_t not_checked_count;
  const pointmill_problem* problems;
  size_t problem_count;
  const char* const* notes;  ///< Sentences on what the verdict does not cover.
  size_t note_count;
  const pointmill_contribution* contributions;
  size_t contribution_count;
  const pointmill_deposit* deposits;
  size_t deposit_count;
} pointmill_report;

/// As `GroupInfo` in pointmill/types.hpp.
typedef struct pointmill_group_info {
  const char* name;
  const char* curve;
  const char* field_prime;  ///< Big-endian hex. It and `order` are empty unless `has_msm`.
  const char* order;
  size_t element_size;  ///< Bytes in an element of the base field.
  uint32_t degree;      ///< Base field elements in a coordinate.
  uint32_t default_encoding;
  const uint32_t* encodings;
  size_t encoding_count;
  const uint32_t* maps;  ///< The standard one first. None if the group has no hash.
  size_t map_count;
  const uint32_t* schemes;
  size_t scheme_count;
  const uint32_t* key_schemes;
  size_t key_scheme_count;
  bool has_msm;
  bool has_tate;
  bool is_broken;  ///< Offers no security.
  bool built;      ///< False if the CMake option POINTMILL_GROUPS left it out.
  bool has_pairing;
  bool has_ntt;
} pointmill_group_info;

typedef struct pointmill_system {
  const char* cpu_backend;
  const pointmill_device* devices;
  size_t device_count;
  const char* cuda_problem;  ///< Why there is no device.
  uint32_t cores;
  bool cuda_built;
} pointmill_system;

/// Valid during the callback only.
typedef struct pointmill_trace_event {
  const char* activity;  ///< "read", "chunk", "copy", "kernel" or "merge".
  const char* name;
  int64_t start_ns;  ///< On the monotonic clock.
  int64_t end_ns;
  uint64_t size;  ///< Bytes of a copy, threads or packs of a kernel, and otherwise items.
  int device;     ///< The CUDA ordinal, or -1 on the host.
} pointmill_trace_event;

// Options. Flags are uint32_t, and set by any value but 0. Callbacks must return normally.

typedef struct pointmill_engine_options {
  size_t size;
  uint32_t backend;
  uint32_t threads;    ///< 0: one for each core that the process may use.
  const int* devices;  ///< CUDA ordinals. None: all of them.
  size_t device_count;
  uint64_t memory_limit;  ///< Working memory in bytes, on the host and on each device.
  /// For the two callbacks, which run on any thread until the engine and its queues are freed.
  void* user_data;
  void (*on_warning)(void* user_data, const char* message);
  void (*on_trace)(void* user_data, const pointmill_trace_event* event);
} pointmill_engine_options;

/// The options of every operation. Each reads the members that concern it.
typedef struct pointmill_options {
  size_t size;
  pointmill_point_format input;   ///< Of points in a buffer.
  pointmill_point_format output;  ///< Of points in the result.

  // Wherever points come in.
  uint32_t method;
  uint32_t soundness_bits;  ///< Up to 256. 0: 128.
  uint32_t reject_infinity;
  /// Skips the subgroup test, except in validation. If a point would fail it, the result is
  /// unspecified, but nothing crashes.
  uint32_t vouched_unchecked;

  // MSM.
  uint32_t scalar_encoding;
  uint32_t strict_scalars;  ///< Refuse values of r and above, which are otherwise reduced.
  size_t scalar_stride;
  uint32_t bit_reverse;  ///< Permute each row of scalars, as EIP-4844 does.
  uint32_t window_bits;  ///< 0: planned.
  /// Equal rows of scalars. The points are one row that all share, or as many rows. 0: 1.
  uint64_t batch;
  const pointmill_msm_row* rows;  ///< In place of `batch`.
  size_t row_count;
  uint64_t precompute_bytes;  ///< For multiples of prepared bases.

  uint32_t map;           ///< Hash and map.
  uint32_t construction;  ///< Hash.
  uint32_t scheme;        ///< Encode, decode and keygen.
  /// A queue's job uses the caller's points and scalars in place of a copy. They must stay
  /// unchanged until the job has ended or is freed.
  uint32_t borrow_input;

  // Callbacks, which run on the calling thread. A queue's job takes only `on_invalid`.
  void* user_data;
  /// `total` is an estimate, or 0 if unknown.
  void (*on_progress)(void* user_data, uint64_t done, uint64_t total);
  /// Asked every few milliseconds. True ends the call with POINTMILL_ERROR_CANCELLED.
  bool (*should_stop)(void* user_data);
  /// Takes each bad point, in order, in place of the report's list.
  void (*on_invalid)(void* user_data, const pointmill_invalid_point* point, const char* section);

  uint32_t reject_duplicates;  ///< A point that equals an earlier one of its section is bad.
  uint32_t drop_invalid;       ///< Conversion leaves out the bad points, and tells `on_invalid`.
  pointmill_point_format g2_input;  ///< Of signatures and a pairing's G2; `input` is then of G1.
} pointmill_options;

/// How to read a file. Containers are recognised by content, and need none of this.
typedef struct pointmill_file_options {
  size_t size;
  const char* group;    ///< Of a plain list. NULL: "bls12-381-g1".
  const char* section;  ///< Read only this section of a container.
  uint32_t format;      ///< POINTMILL_FILE_...
  uint32_t encoding;
  uint32_t uncompressed;  ///< Needed only where the flag bits cannot tell.
  uint32_t has_range_end;
  uint64_t range_begin;  ///< Half-open, within the one section. Points keep their indices.
  uint64_t range_end;    ///< Read only if `has_range_end`.
  /// In place of `format`: any name that the command line's `--format` takes.
  const char* format_name;
  const char* column;       ///< In a CSV file the column of points, and in JSON their member.
  uint64_t allow_infinity;  ///< A flag. Otherwise infinity is bad where no honest file has it.

  // Validation also checks the structure of a setup, key or deposit file.
  uint32_t points_only;   ///< Check none of it.
  uint32_t beacon_limit;  ///< Refuse a beacon of more than 2^beacon_limit iterations. 0: 32.
  /// The paths of the `.r1cs` and the prepared `.ptau` that a Groth16 `.zkey` should come from.
  const char* circuit;
  const char* setup;
  const char* tau_g2;  ///< The path of tau G2, for a file that has only powers in G1.
} pointmill_file_options;

/// As `NttOptions` in pointmill/ntt.hpp.
typedef struct pointmill_ntt_options {
  size_t size;
  uint64_t inverse;      ///< A flag.
  uint64_t generator;    ///< The root is generator^((r - 1) / n). 0: that of gnark and arkworks.
  const uint8_t* root;   ///< In place of `generator`: 32 bytes, big-endian.
  const uint8_t* coset;  ///< Evaluate at this times each root: 32 bytes, big-endian.
} pointmill_ntt_options;

/// As `ProofOptions` in pointmill/proofs.hpp.
typedef struct pointmill_proof_options {
  size_t size;
  uint64_t allow_insecure_key;  ///< A flag: accept a key under which anyone can prove anything.
} pointmill_proof_options;

/// As `QueueOptions` in pointmill/job_queue.hpp, which has the defaults.
typedef struct pointmill_queue_options {
  size_t size;
  uint64_t max_jobs;
  uint64_t max_bytes;
  uint32_t max_running;
  uint32_t refuse_when_full;  ///< Submitting then fails with POINTMILL_ERROR_QUEUE_FULL.
  uint64_t short_items;
  uint64_t coalesce_items;     ///< 1: no requests merge.
  uint64_t coalesce_delay_ns;  ///< Rounded down to microseconds, so 1 means no delay.
} pointmill_queue_options;

/// Receives output in order, as whole records. False ends the call with POINTMILL_ERROR_CANCELLED.
typedef bool (*pointmill_sink)(void* user_data, const uint8_t* records, size_t size,
                               size_t record_size);

// Errors and results. Given NULL, a getter returns 0, NULL or an empty string.

pointmill_status pointmill_error_status(const pointmill_error* error);
const char* pointmill_error_message(const pointmill_error* error);
/// NULL unless the status is POINTMILL_ERROR_INVALID_POINTS. It belongs to the error.
const pointmill_report* pointmill_error_report(const pointmill_error* error);
void pointmill_error_free(pointmill_error* error);

/// Aligned as by `malloc`.
const uint8_t* pointmill_buffer_data(const pointmill_buffer* buffer);
size_t pointmill_buffer_size(const pointmill_buffer* buffer);
/// Wipes a buffer of secret keys first.
void pointmill_buffer_free(pointmill_buffer* buffer);

void pointmill_report_free(pointmill_report* report);

// Groups, names and the machine. Strings and group descriptions are static.

const char* pointmill_version(void);
/// These five give "unknown" for a value that this release lacks.
const char* pointmill_status_name(pointmill_status status);
const char* pointmill_reason_name(uint32_t reason);
const char* pointmill_check_name(uint32_t check);
const char* pointmill_method_name(uint32_t method);
const char* pointmill_verdict_name(uint32_t verdict);

size_t pointmill_group_count(void);
/// NULL past the last one.
const char* pointmill_group_name(size_t index);
pointmill_status pointmill_group_describe(const char* group, const pointmill_group_info** info,
                                          pointmill_error** error);

/// Bytes in one record, not counting what a stride adds. `format` may be NULL.
pointmill_status pointmill_point_size(const char* group, const pointmill_point_format* format,
                                      size_t* size, pointmill_error** error);
pointmill_status pointmill_string_size(const char* group, uint32_t scheme, size_t* size,
                                       pointmill_error** error);
pointmill_status pointmill_key_layout(const char* group, uint32_t scheme,
                                      pointmill_key_sizes* sizes, pointmill_error** error);

/// Starts the CUDA runtime, if it was built in.
pointmill_status pointmill_system_describe(pointmill_system** system, pointmill_error** error);
void pointmill_system_free(pointmill_system* system);

// The engine. pointmill/engine.hpp has the contract of each operation.

pointmill_status pointmill_engine_new(const pointmill_engine_options* options,
                                      pointmill_engine** engine, pointmill_error** error);
/// No call on it may be running.
void pointmill_engine_free(pointmill_engine* engine);
/// Of the latest job: "cuda", "cpu-avx512ifma", "cpu-avx2" or "scalar".
const char* pointmill_engine_backend(const pointmill_engine* engine);
uint32_t pointmill_engine_threads(const pointmill_engine* engine);

/// Bad points are a result, not a failure: the status is POINTMILL_OK and the report lists them.
pointmill_status pointmill_validate(pointmill_engine* engine, const char* group, const void* points,
                                    size_t points_size, const pointmill_options* options,
                                    pointmill_report** report, pointmill_error** error);

pointmill_status pointmill_convert(pointmill_engine* engine, const char* group, const void* points,
                                   size_t points_size, const pointmill_options* options,
                                   pointmill_buffer** converted, pointmill_error** error);

/// With a NULL group, the RFC 9380 suite that `dst` names chooses it, and otherwise "bls12-381-g1".
pointmill_status pointmill_hash(pointmill_engine* engine, const char* group,
                                const pointmill_bytes* messages, size_t message_count,
                                const void* dst, size_t dst_size, const pointmill_options* options,
                                pointmill_buffer** points, pointmill_error** error);

pointmill_status pointmill_map(pointmill_engine* engine, const char* group, const void* elements,
                               size_t elements_size, const pointmill_options* options,
                               pointmill_buffer** points, pointmill_error** error);

pointmill_status pointmill_encode(pointmill_engine* engine, const char* group, const void* points,
                                  size_t points_size, const pointmill_options* options,
                                  pointmill_buffer** strings, pointmill_error** error);

pointmill_status pointmill_decode(pointmill_engine* engine, const char* group, const void* strings,
                                  size_t strings_size, const pointmill_options* options,
                                  pointmill_buffer** points, pointmill_error** error);

pointmill_status pointmill_keygen(pointmill_engine* engine, const char* group, uint64_t count,
                                  const pointmill_options* options, pointmill_buffer** keys,
                                  pointmill_error** error);

/// One point for each row.
pointmill_status pointmill_msm(pointmill_engine* engine, const char* group, const void* points,
                               size_t points_size, const void* scalars, size_t scalars_size,
                               const pointmill_options* options, pointmill_buffer** sums,
                               pointmill_error** error);

/// Test data, the same for the same seed, with `bad_count` invalid points among them.
pointmill_status pointmill_generate(pointmill_engine* engine, const char* group, uint64_t count,
                                    uint64_t seed, uint64_t bad_count,
                                    const pointmill_options* options, pointmill_buffer** points,
                                    pointmill_error** error);
/// Big-endian test scalars below r.
pointmill_status pointmill_generate_scalars(const char* group, uint64_t count, uint64_t seed,
                                            uint32_t distribution, pointmill_buffer** scalars,
                                            pointmill_error** error);

// Prepared bases: points validated once, which serve only the engine that made them.

pointmill_status pointmill_prepare(pointmill_engine* engine, const char* group, const void* points,
                                   size_t points_size, const pointmill_options* options,
                                   pointmill_bases** bases, pointmill_error** error);
void pointmill_bases_free(pointmill_bases* bases);
const char* pointmill_bases_group(const pointmill_bases* bases);
uint64_t pointmill_bases_count(const pointmill_bases* bases);
uint64_t pointmill_bases_memory_bytes(const pointmill_bases* bases);
const char* pointmill_bases_backend(const pointmill_bases* bases);
size_t pointmill_bases_shard_count(const pointmill_bases* bases);
/// The shard's CUDA ordinal; -1 on the host, or if there is no such shard.
int pointmill_bases_device(const pointmill_bases* bases, size_t shard);

pointmill_status pointmill_msm_prepared(pointmill_engine* engine, const pointmill_bases* bases,
                                        const void* scalars, size_t scalars_size,
                                        const pointmill_options* options, pointmill_buffer** sums,
                                        pointmill_error** error);

/// The scalars are in the memory of the first shard's device. They are read after the work now
/// queued on `stream`, a `cudaStream_t`.
pointmill_status pointmill_msm_device_scalars(pointmill_engine* engine,
                                              const pointmill_bases* bases, const void* scalars,
                                              size_t scalar_count, void* stream,
                                              const pointmill_options* options,
                                              pointmill_buffer** sums, pointmill_error** error);

// Files of points, read as a stream. The path "-" is standard input. MSM and prepare need a plain
// list, or one section of a container.

pointmill_status pointmill_validate_file(pointmill_engine* engine, const char* path,
                                         const pointmill_file_options* file_options,
                                         const pointmill_options* options,
                                         pointmill_report** report, pointmill_error** error);

/// The sink gets `sink_data`. After a failure, discard all that it received.
pointmill_status pointmill_convert_file(pointmill_engine* engine, const char* path,
                                        const pointmill_file_options* file_options,
                                        const pointmill_options* options, pointmill_sink sink,
                                        void* sink_data, pointmill_error** error);

pointmill_status pointmill_msm_file(pointmill_engine* engine, const char* path,
                                    const pointmill_file_options* file_options, const void* scalars,
                                    size_t scalars_size, const pointmill_options* options,
                                    pointmill_buffer** sums, pointmill_error** error);

pointmill_status pointmill_prepare_file(pointmill_engine* engine, const char* path,
                                        const pointmill_file_options* file_options,
                                        const pointmill_options* options, pointmill_bases** bases,
                                        pointmill_error** error);

// Pairings and BLS signatures. Keys are in G1 of BLS12-381, and a NULL `dst` is Ethereum's.

/// A byte for each product of pairings: 1 if it is the identity, and otherwise 0. Product i has the
/// next `lengths[i]` pairs. With no lengths there is one product of them all.
pointmill_status pointmill_check_pairings(pointmill_engine* engine, const char* group,
                                          const void* g1, size_t g1_size, const void* g2,
                                          size_t g2_size, const uint64_t* lengths,
                                          size_t product_count, const pointmill_options* options,
                                          pointmill_buffer** verdicts, pointmill_error** error);

/// Checks signature i of message i under key i. The report lists every i that fails.
pointmill_status pointmill_verify_signatures(pointmill_engine* engine, const void* keys,
                                             size_t keys_size, const pointmill_bytes* messages,
                                             size_t message_count, const void* signatures,
                                             size_t signatures_size, const void* dst,
                                             size_t dst_size, const pointmill_options* options,
                                             pointmill_report** report, pointmill_error** error);

/// Whether `signature` is the sum of each key's signature of its message, or of the one message.
/// The caller must have checked each key's proof of possession. After a failure `*valid` is false.
pointmill_status pointmill_verify_aggregate(pointmill_engine* engine, const void* keys,
                                            size_t keys_size, const pointmill_bytes* messages,
                                            size_t message_count, const void* signature,
                                            size_t signature_size, const void* dst, size_t dst_size,
                                            const pointmill_options* options, bool* valid,
                                            pointmill_error** error);
pointmill_status pointmill_verify_fast_aggregate(pointmill_engine* engine, const void* keys,
                                                 size_t keys_size, const void* message,
                                                 size_t message_size, const void* signature,
                                                 size_t signature_size, const void* dst,
                                                 size_t dst_size, const pointmill_options* options,
                                                 bool* valid, pointmill_error** error);

// The number-theoretic transform, in natural order. Of `options` it reads `batch`,
// `strict_scalars` and `scalar_encoding`, which is also that of the result.

pointmill_status pointmill_ntt(pointmill_engine* engine, const char* group, const void* scalars,
                               size_t scalars_size, const pointmill_ntt_options* ntt_options,
                               const pointmill_options* options, pointmill_buffer** values,
                               pointmill_error** error);
/// After a device or system error the scalars are unspecified.
pointmill_status pointmill_ntt_in_place(pointmill_engine* engine, const char* group, void* scalars,
                                        size_t scalars_size,
                                        const pointmill_ntt_options* ntt_options,
                                        const pointmill_options* options, pointmill_error** error);

// EIP-4844 commitments.

/// The validated Lagrange points of Ethereum's KZG setup.
pointmill_status pointmill_prepare_blob_setup(pointmill_engine* engine, const char* path,
                                              const pointmill_options* options,
                                              pointmill_bases** setup, pointmill_error** error);
/// 48 bytes for each blob.
pointmill_status pointmill_commit(pointmill_engine* engine, const pointmill_bases* setup,
                                  const void* blobs, size_t blobs_size,
                                  const pointmill_options* options, pointmill_buffer** commitments,
                                  pointmill_error** error);

// Groth16. pointmill/prover.hpp and pointmill/proofs.hpp have the contracts.

/// Validates a snarkjs `.zkey`, and keeps it for any number of proofs.
pointmill_status pointmill_prover_new(pointmill_engine* engine, const char* zkey_path,
                                      const pointmill_options* options, pointmill_prover** prover,
                                      pointmill_error** error);
void pointmill_prover_free(pointmill_prover* prover);
/// The constant 1 included.
uint64_t pointmill_prover_wires(const pointmill_prover* prover);
uint64_t pointmill_prover_public_inputs(const pointmill_prover* prover);
pointmill_status pointmill_prover_verifying_key(const pointmill_prover* prover,
                                                pointmill_verifying_key** key,
                                                pointmill_error** error);

/// From a scalar for each wire, in `scalar_encoding`.
pointmill_status pointmill_prove(const pointmill_prover* prover, const void* witness,
                                 size_t witness_size, const pointmill_options* options,
                                 pointmill_proof** proof, pointmill_error** error);
/// From the bytes of a `.wtns` file, or from its path.
pointmill_status pointmill_prove_wtns(const pointmill_prover* prover, const void* wtns,
                                      size_t wtns_size, const pointmill_options* options,
                                      pointmill_proof** proof, pointmill_error** error);
pointmill_status pointmill_prove_file(const pointmill_prover* prover, const char* wtns_path,
                                      const pointmill_options* options, pointmill_proof** proof,
                                      pointmill_error** error);

/// The report lists each bad proof, and has a problem if anyone can forge proofs under the key.
pointmill_status pointmill_verify_proofs(pointmill_engine* engine,
                                         const pointmill_verifying_key* key,
                                         const pointmill_proof* proofs, size_t proof_count,
                                         const pointmill_proof_options* proof_options,
                                         const pointmill_options* options,
                                         pointmill_report** report, pointmill_error** error);

/// The texts of snarkjs's `proof.json` and `public.json`, with no zero byte after them.
pointmill_status pointmill_proof_json(const pointmill_proof* proof, pointmill_buffer** text,
                                      pointmill_error** error);
pointmill_status pointmill_public_json(const pointmill_proof* proof, pointmill_buffer** text,
                                       pointmill_error** error);
/// The reverse. `group` serves a proof that names no curve. NULL: "bn254-g1".
pointmill_status pointmill_proof_parse(const void* proof_json, size_t proof_size,
                                       const void* public_json, size_t public_size,
                                       const char* group, pointmill_proof** proof,
                                       pointmill_error** error);
void pointmill_proof_free(pointmill_proof* proof);
/// From the text of snarkjs's `verification_key.json`.
pointmill_status pointmill_verifying_key_parse(const void* json, size_t json_size,
                                               pointmill_verifying_key** key,
                                               pointmill_error** error);
void pointmill_verifying_key_free(pointmill_verifying_key* key);

// Jobs in the background. Submitting copies its arguments, but see `borrow_input`. It fails on a
// null or out-of-range argument or a full queue; any other failure comes with the job's result.

pointmill_status pointmill_queue_new(pointmill_engine* engine,
                                     const pointmill_queue_options* options,
                                     pointmill_queue** queue, pointmill_error** error);
/// Cancels the jobs that are left, and waits for them to stop. Their handles stay valid.
void pointmill_queue_free(pointmill_queue* queue);
/// Starts the batches that are still collecting requests.
pointmill_status pointmill_queue_flush(pointmill_queue* queue, pointmill_error** error);
/// Flushes, and waits until no job is left.
pointmill_status pointmill_queue_drain(pointmill_queue* queue, pointmill_error** error);

pointmill_status pointmill_submit_validate(pointmill_queue* queue, const char* group,
                                           const void* points, size_t points_size,
                                           const pointmill_options* options, pointmill_job** job,
                                           pointmill_error** error);
pointmill_status pointmill_submit_validate_file(pointmill_queue* queue, const char* path,
                                                const pointmill_file_options* file_options,
                                                const pointmill_options* options,
                                                pointmill_job** job, pointmill_error** error);
pointmill_status pointmill_submit_hash(pointmill_queue* queue, const char* group,
                                       const pointmill_bytes* messages, size_t message_count,
                                       const void* dst, size_t dst_size,
                                       const pointmill_options* options, pointmill_job** job,
                                       pointmill_error** error);
pointmill_status pointmill_submit_msm(pointmill_queue* queue, const char* group, const void* points,
                                      size_t points_size, const void* scalars, size_t scalars_size,
                                      const pointmill_options* options, pointmill_job** job,
                                      pointmill_error** error);
pointmill_status pointmill_submit_msm_prepared(pointmill_queue* queue, const pointmill_bases* bases,
                                               const void* scalars, size_t scalars_size,
                                               const pointmill_options* options,
                                               pointmill_job** job, pointmill_error** error);

/// POINTMILL_JOB_...; FAILED for NULL.
uint32_t pointmill_job_state(const pointmill_job* job);
/// Either pointer may be NULL.
void pointmill_job_progress(const pointmill_job* job, uint64_t* done, uint64_t* total);
/// Whether the job has ended, after waiting at most this long. 0 polls; UINT64_MAX waits for ever.
bool pointmill_job_wait(const pointmill_job* job, uint64_t timeout_ns);
/// Returns at once. A job that is about to end may still succeed.
void pointmill_job_cancel(const pointmill_job* job);
/// These two wait, then give a new copy of the result, or the job's failure. Validation has a
/// report, and the other jobs a buffer.
pointmill_status pointmill_job_report(const pointmill_job* job, pointmill_report** report,
                                      pointmill_error** error);
pointmill_status pointmill_job_buffer(const pointmill_job* job, pointmill_buffer** buffer,
                                      pointmill_error** error);
/// Cancels the job and waits for it to stop, so its input and callback are then out of use.
void pointmill_job_free(pointmill_job* job);

// Signatures on the ternary curves, which are BROKEN: for study and benchmarks only. A NULL `dst`
// is the default of pointmill/ternary.hpp.

pointmill_status pointmill_ternary_sizes(const char* group, pointmill_signature_sizes* sizes,
                                         pointmill_error** error);
/// The secret key, then the public key.
pointmill_status pointmill_ternary_keygen(const char* group, pointmill_buffer** key_pair,
                                          pointmill_error** error);
pointmill_status pointmill_ternary_public_key(const char* group, const void* secret_key,
                                              size_t secret_key_size, pointmill_buffer** public_key,
                                              pointmill_error** error);
pointmill_status pointmill_ternary_sign(const char* group, const void* secret_key,
                                        size_t secret_key_size, const void* message,
                                        size_t message_size, const void* dst, size_t dst_size,
                                        pointmill_buffer** signature, pointmill_error** error);
/// On failure the verdict is MISMATCH.
pointmill_status pointmill_ternary_verify(const char* group, const void* public_key,
                                          size_t public_key_size, const void* message,
                                          size_t message_size, const void* signature,
                                          size_t signature_size, const void* dst, size_t dst_size,
                                          uint32_t* verdict, pointmill_error** error);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*, performance-enum-size)

#endif
