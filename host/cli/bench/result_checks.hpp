// How `bench` and `demo` check their results. A wrong result is thrown as a device error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "host/cli/bench/sample_inputs.hpp"
#include "pointmill/engine.hpp"

namespace pointmill::cli {

void require_result(bool right, std::string_view operation, std::string_view problem);

/// Hashes a spread of the messages again on the scalar back end, and validates those points.
void check_hashes(Group group, const Messages& messages, const HashOptions& options,
                  ByteView points);

/// The same for the images of field elements.
void check_images(Group group, ByteView elements, const MapOptions& options, ByteView points);

/// Curve25519's points need only agree up to their sign and their part of low order, which is
/// tested on a spread of them.
void check_round_trip(Group group, const PointFormat& format, ByteView points, ByteView decoded);

/// What may be shown of the records of `Engine::keygen`.
struct PublicKeys {
  PublicKeys(const KeyLayout& layout, ByteView records);

  Bytes points;
  Bytes strings;
};

/// There must be `count` keys, all valid and different, whose strings decode to them.
void check_keys(Engine& engine, Group group, Scheme scheme, std::size_t count,
                const PublicKeys& keys);

/// For finding planted points. At the few bits of soundness that a user may ask for, a miss would
/// be no fault.
Checks strong_enough(Checks checks);

/// The report must cover `count` points, and list exactly those planted.
void check_report(const Report& report, std::uint64_t count,
                  const std::vector<std::uint64_t>& planted);

/// Computes the first and last sums of a batch over shared points again, each in two parts and
/// with another window.
void check_sums(Engine& engine, Group group, ByteView points, ByteView scalars,
                const MsmOptions& options, ByteView sums);

/// Whether `backend` is a simulated GPU, whose times say nothing about a real one.
bool is_simulated(std::string_view backend);

inline constexpr std::string_view simulator_warning =
    "These times are a simulator's, and say nothing about a GPU.\n";

}  // namespace pointmill::cli
