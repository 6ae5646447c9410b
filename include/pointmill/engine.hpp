// The engine: batch operations on bytes, scheduled over CPU threads or CUDA streams.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pointmill/ntt.hpp"
#include "pointmill/options.hpp"
#include "pointmill/pairing.hpp"
#include "pointmill/proofs.hpp"
#include "pointmill/report.hpp"
#include "pointmill/secrets.hpp"
#include "pointmill/sources.hpp"
#include "pointmill/system.hpp"
#include "pointmill/types.hpp"

namespace pointmill {

namespace detail {
class EngineState;
class PreparedBases;
}  // namespace detail

/// Validated points that stay where they are used, from `Engine::prepare`: on the host, or in equal
/// shards on the GPUs. Copies share them. They serve only the engine that made them, and may
/// outlive it.
class Bases {
 public:
  [[nodiscard]] Group group() const;
  [[nodiscard]] std::uint64_t size() const;
  [[nodiscard]] std::uint64_t memory_bytes() const;  ///< Precomputed multiples included.
  [[nodiscard]] std::string_view backend() const;
  [[nodiscard]] int device() const;  ///< The first shard's CUDA ordinal, or -1 on the host.
  [[nodiscard]] std::vector<int> devices() const;  ///< The same for each shard.

  /// Whether both share the same points.
  friend bool operator==(const Bases&, const Bases&) = default;

 private:
  friend class Engine;
  explicit Bases(std::shared_ptr<const detail::PreparedBases> prepared);
  std::shared_ptr<const detail::PreparedBases> prepared_;
};

/// Most operations come in two shapes: over a buffer, and from a source to a sink in bounded
/// memory. Every back end gives the same bytes. Calls block, and may come from several threads at
/// once. Failures are thrown as `Error`.
class Engine {
 public:
  /// Throws if a back end that is asked for by name is missing. Threads and devices start when a
  /// job first needs them.
  explicit Engine(const EngineOptions& options = {});
  Engine(Engine&&) noexcept;
  Engine& operator=(Engine&&) noexcept;
  ~Engine();

  /// This engine with its calls watched: the two share devices, memory limit and prepared bases.
  /// Cheap enough to make for one call.
  [[nodiscard]] Engine watched(Watch watch) const;

  /// The back end of the latest job or, before any, of a small one: "cuda", "cpu-avx512ifma",
  /// "cpu-avx2" or "scalar".
  [[nodiscard]] std::string_view backend() const;
  /// The most CPU threads that a job uses.
  [[nodiscard]] unsigned threads() const;
  /// As in `EngineOptions`.
  [[nodiscard]] std::uint64_t memory_limit() const;

  /// Checks canonical bytes, the curve equation and subgroup membership, and lists every bad point.
  Report validate(Group group, ByteView points, const ValidateOptions& options = {});
  Report validate(PointSource& points, const ValidateOptions& options = {});

  /// Validates, then writes in another format.
  Bytes convert(Group group, ByteView points, const ConvertOptions& options);
  void convert(PointSource& points, const Sink& sink, const ConvertOptions& options);

  /// By default RFC 9380's `hash_to_curve` with the group's standard suite. docs/security.md says
  /// under which maps no branch or address depends on a message's bytes.
  Bytes hash(Group group, std::span<const std::string_view> messages, const HashOptions& options);
  void hash(Group group, MessageSource& messages, const Sink& sink, const HashOptions& options);

  /// `map_to_curve`, then `clear_cofactor`, as in EIP-2537. Elements are big-endian, c0 before c1,
  /// each `GroupInfo::element_size` bytes and below p. The map must be one that
  /// `takes_field_element`.
  Bytes map(Group group, ByteView elements, const MapOptions& options = {});
  void map(Group group, RecordSource& elements, const Sink& sink, const MapOptions& options = {});

  /// A fresh random string of `string_size` bytes for each point. The strings are uniform only if
  /// the points are. Not constant-time. Under `Scheme::elligator2` about half of all points have no
  /// string, and are thrown as `InvalidPoints`; `keygen` makes points that have one. Under
  /// `Scheme::ellswift` only infinity has none.
  Bytes encode(Group group, ByteView points, const EncodeOptions& options = {});
  void encode(PointSource& points, const Sink& sink, const EncodeOptions& options = {});

  /// The reverse of `encode`. Every string decodes to a point of the subgroup, except on
  /// Curve25519, where the point comes back with a part of low order that X25519 ignores.
  Bytes decode(Group group, ByteView strings, const DecodeOptions& options = {});
  void decode(Group group, RecordSource& strings, const Sink& sink,
              const DecodeOptions& options = {});

  /// Fresh key pairs with their strings, as records that `key_layout` describes. Runs on CUDA only
  /// if the engine names that back end. What a sink receives is wiped after its call.
  SecretBytes keygen(Group group, std::uint64_t count, const KeygenOptions& options = {});
  void keygen(Group group, std::uint64_t count, const Sink& sink,
              const KeygenOptions& options = {});

  /// One point for each row: the sum of scalar times point. Not constant-time. A source must have
  /// one section. Lengths that do not match are an error. Needs `GroupInfo::has_msm`.
  Bytes msm(Group group, ByteView points, ByteView scalars, const MsmOptions& options = {});
  Bytes msm(PointSource& points, ByteView scalars, const MsmOptions& options = {});
  /// In bounded memory. The source's encoding replaces `ScalarOptions::format`.
  Bytes msm(PointSource& points, const ScalarSource& scalars, const MsmOptions& options = {});

  /// Validates points once, for any number of MSMs in which only scalars travel.
  Bases prepare(Group group, ByteView points, const PrepareOptions& options = {});
  Bases prepare(PointSource& points, const PrepareOptions& options = {});
  Bytes msm(const Bases& bases, ByteView scalars, const SumOptions& options = {});
  Bytes msm(const Bases& bases, const DeviceScalars& scalars, const SumOptions& options = {});

  /// For each product of pairings e(g1[i], g2[i]), whether it is 1. `group` is either group of a
  /// curve that `has_pairing`. A pair with infinity counts as 1, and so does an empty product. Bad
  /// points are thrown as `InvalidPoints`, with the sections "g1" and "g2".
  std::vector<bool> check_pairings(Group group, ByteView g1, ByteView g2,
                                   const PairingOptions& options = {});

  /// Checks signature i of message i under key i, and lists every i that fails, once and in order.
  /// `Report::count` is the number of signatures. An entry's section is "keys" if the key is no
  /// valid point, and otherwise "signatures". Lists of unequal length are an input error.
  Report verify_signatures(ByteView keys, std::span<const std::string_view> messages,
                           ByteView signatures, const SignatureOptions& options = {});
  Report verify_signatures(PointSource& keys, MessageSource& messages, PointSource& signatures,
                           const SignatureOptions& options = {});

  /// Whether `signature` is the sum of each key's signature of its message, or of the one message.
  /// False if there is no key, or any point is invalid. The caller must have checked each key's
  /// proof of possession: otherwise the owner of one key can forge the others' part.
  bool verify_aggregate(ByteView keys, std::span<const std::string_view> messages,
                        ByteView signature, const SignatureOptions& options = {});
  bool verify_fast_aggregate(ByteView keys, std::string_view message, ByteView signature,
                             const SignatureOptions& options = {});

  /// The number-theoretic transform over the scalar field of a group that `has_ntt`, from natural
  /// order to natural order. A vector's length is a power of two.
  Bytes ntt(Group group, ByteView scalars, const NttOptions& options = {});
  /// Unless it throws a usage or input error, a call that fails leaves the scalars unspecified.
  void ntt_in_place(Group group, std::span<std::uint8_t> scalars, const NttOptions& options = {});
  /// For each vector, the MSM of its transform with the bases, of which there are as many. On a GPU
  /// the transform never leaves the device.
  Bytes ntt_msm(const Bases& bases, ByteView scalars, const NttOptions& options = {},
                const PointFormat& output = {});

  /// Checks Groth16 proofs under one key, and lists each bad one once, in the section "proofs". A
  /// key that lets anyone forge is a `Check::known_secret` problem. Bad points in the key are
  /// thrown as `InvalidPoints`; another curve or number of public inputs is an input error.
  Report verify_proofs(const VerifyingKey& key, std::span<const Proof> proofs,
                       const ProofOptions& options = {});
  Report verify_proof(const VerifyingKey& key, const Proof& proof,
                      const ProofOptions& options = {}) {
    return verify_proofs(key, {&proof, 1}, options);
  }

  /// The Lagrange points of Ethereum's KZG setup, as text or JSON, for `commit`. They are
  /// validated, and checked against the setup's powers.
  Bases prepare_blob_setup(const std::string& path);
  /// The 48-byte EIP-4844 commitment of each blob. A blob has a big-endian scalar for each point of
  /// the setup, and one of r or above is an input error.
  Bytes commit(const Bases& setup, ByteView blobs);

  /// Test data, the same for the same seed. Its discrete logarithms may be no secret. The streaming
  /// shape returns the indices of the bad points, ascending.
  Bytes generate(Group group, std::uint64_t count, const GenerateOptions& options = {});
  std::vector<std::uint64_t> generate(Group group, std::uint64_t count, const Sink& sink,
                                      const GenerateOptions& options = {});

 private:
  friend class Prover;
  Engine(detail::EngineState& base, Watch watch);

  std::shared_ptr<detail::EngineState> state_;
};

/// Test scalars below r, big-endian: those numbered `first` to `first + count` under this seed.
/// Needs `GroupInfo::has_msm`.
Bytes generate_scalars(Group group, std::size_t count, std::uint64_t seed = 0,
                       Distribution distribution = Distribution::uniform, std::uint64_t first = 0);

}  // namespace pointmill
