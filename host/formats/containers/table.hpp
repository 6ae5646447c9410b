// The kinds of file that hold points. A new kind is one `Container` in a file of its own, declared
// here, and its row in table.cpp.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "host/formats/containers/section_reader.hpp"

namespace pointmill::formats {

/// What a probe or a reader is given.
struct Input {
  ByteStream& stream;  ///< Stands at its start, and outlives the reader.
  const PointFileOptions& options;
  /// For a probe: the first 64 KiB as UTF-8, less leading blanks. Nothing if the file is not text.
  std::optional<std::string_view> text;

  /// Whether the reader should state its `Structure`. If so, it spools a pipe before it reads.
  [[nodiscard]] bool wants_structure() const {
    return !options.points_only && options.section.empty() && !options.range;
  }
  /// Whether the text is a JSON array or object, and has a string or a member's name like this.
  [[nodiscard]] bool json_has(std::string_view name) const;
};

/// How well a file fits a container. The best fit is read. Of two that are `bare` or `start` the
/// earlier row is read, and two that are `whole` or `marked` are an error that names `--format`.
enum class Fit : std::uint8_t {
  none,
  bare,    ///< Nothing speaks against it, as for a list with nothing around its points.
  start,   ///< It starts as this kind does. The reader says what is wrong with the rest.
  whole,   ///< Its counts and lengths add up to the file's.
  marked,  ///< It has this kind's magic number or member names.
};

struct Container {
  std::string_view name;  ///< For `--format`.
  /// Throws nothing for a file of another kind. Of a pipe it sees the first 64 KiB and no size; it
  /// may spool one that starts as its kind does.
  Fit (*probe)(const Input&);
  /// Also runs on any file at all, under `--format`.
  Reader (*open)(const Input&);
};

extern const Container ptau_container;
extern const Container zkey_container;
extern const Container gnark_srs_container;
extern const Container halo2_container;
extern const Container gnark_groth16_container;
extern const Container gnark_plonk_container;
extern const Container bellman_container;
extern const Container arkworks_key_container;
extern const Container gnark_groth16_proof_container;
extern const Container gnark_plonk_proof_container;
extern const Container arkworks_proof_container;
extern const Container barretenberg_g2_container;
extern const Container snarkjs_json_container;
extern const Container gnark_slice_container;
extern const Container arkworks_vector_container;
extern const Container powers_container;
extern const Container kzg_text_container;
extern const Container json_keys_container;
extern const Container kzg_json_container;
extern const Container deposits_container;
extern const Container hex_container;
extern const Container raw_container;

/// The one that `options.format` names, or else the one that fits best. Leaves the stream at its
/// start.
const Container& choose_container(ByteStream& stream, const PointFileOptions& options);

}  // namespace pointmill::formats
