// A reader for each layout of points. All take a stream or a text that stands at its start, and
// that outlives them. Those named `recognise_` return null, and consume nothing, if it is not
// theirs.
#pragma once

#include <memory>

#include "host/formats/section_reader.hpp"
#include "host/formats/snarkjs_file.hpp"
#include "host/formats/text_reader.hpp"

namespace pointmill::formats {

using Reader = std::unique_ptr<SectionReader>;

/// In the format that `options` names, or else the one that the content shows.
Reader open_reader(ByteStream& stream, const PointFileOptions& options);

Reader open_raw_points(ByteStream& stream, const PointFileOptions& options);
Reader open_hex_points(std::shared_ptr<TextReader> text, const PointFileOptions& options);

Reader recognise_kzg_text(const std::shared_ptr<TextReader>& text);
Reader recognise_kzg_json(const std::shared_ptr<TextReader>& text);

/// A .ptau or .zkey file.
Reader open_snarkjs(ByteStream& stream, SnarkjsType type);

/// `format` is `gnark_slice` or `arkworks_vec`.
Reader open_counted_list(ByteStream& stream, FileFormat format, const PointFileOptions& options);
/// A gnark slice, an arkworks vector, or a gnark SRS that starts with a slice. May spool a pipe.
Reader recognise_counted_list(ByteStream& stream, const PointFileOptions& options);

/// Any of the three forms.
Reader open_gnark_srs(ByteStream& stream, const PointFileOptions& options);
Reader recognise_gnark_dump(ByteStream& stream, const PointFileOptions& options);
/// The two forms that start with a slice, by their length. `could_be_slice` says that a slice
/// alone has that length too, and asks for stronger evidence.
Reader recognise_gnark_srs(ByteStream& stream, const PointFileOptions& options,
                           bool could_be_slice);

}  // namespace pointmill::formats
