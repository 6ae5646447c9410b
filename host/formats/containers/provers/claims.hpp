// What the readers of provers' files share.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "host/formats/containers/binary_layout.hpp"

namespace pointmill::formats {

/// A check of the reader's own. If it fails, that is a problem of consistency.
void claim(Structure& structure, bool holds, std::string_view section, std::string_view cause);

/// That a list has `count` points, for the `reason` given. Returns whether it has.
bool claim_count(Structure& structure, const Slice& list, std::uint64_t count,
                 std::string_view reason);

/// That two lists are as long, and are the same multiples in G1 and in G2.
void claim_twins(Structure& structure, const Slice& g1, const Slice& g2);

/// The query A of a Groth16 key that keeps its infinities. The constant wire has a row of its own
/// in that matrix, so the first point is never one of them.
Slice query_a(Walk& walk);

/// A list after its count: a u64 little-endian in arkworks' vectors and in gnark's dumps, and
/// otherwise a u32 big-endian.
Slice counted_points(Walk& walk, std::string_view name, Group group,
                     Infinity infinity = Infinity::refused);

/// Whether a finite point of G1 lies so many bytes ahead. The walk stays in place.
bool point_is_ahead(Walk& walk, std::size_t distance = 0);

/// Whether a list of G1 with a u32 count comes next, and not stray bytes after a whole file: its
/// count fits the file, or its first point is valid.
bool list_is_next(Walk& walk);

/// Recognises a file that has no marker if all but `tolerated` of these points are valid. They must
/// be such that a plain list cannot have them there. List those of G2 first: most files fail at
/// one.
void recognise_by(Walk& walk, std::initializer_list<Slice> points, unsigned tolerated = 0);

/// For the end of a walk, as counts may add up by chance: a file that was not recognised must have
/// a valid point here. It must also be short, so that it reads the same from a pipe.
void require_point(Walk& walk, const Slice& point);

/// Whether a record of the resolved `format` is the group's generator. False if that is not built.
bool is_generator(Group group, const PointFormat& format, ByteView record);

}  // namespace pointmill::formats
