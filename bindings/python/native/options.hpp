// Keywords as the library's options. pointmill/_options.py has the same sets, as types.
#pragma once

#include "keywords.hpp"
#include "pointmill/options.hpp"

namespace pointmill::python {

/// The group that is named, or BLS12-381 G1.
Group take_group(Keywords& keywords);

EngineOptions take_engine_options(Keywords& keywords);
Checks take_checks(Keywords& keywords);
StructureOptions take_structure(Keywords& keywords);
Membership take_membership(Keywords& keywords);
Scheme take_scheme(Keywords& keywords);
Map take_map(Keywords& keywords);

/// `to_encoding` and `to_uncompressed`.
PointFormat take_output(Keywords& keywords);
/// For a call that reads no points, where `encoding` and `uncompressed` mean the same.
PointFormat take_sole_output(Keywords& keywords);

/// All but how the scalars are read, which `ScalarInput` knows.
SumOptions take_sums(Keywords& keywords);

}  // namespace pointmill::python
