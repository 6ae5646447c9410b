// Validates a file's points and, in the same pass, all that its structure claims.
#pragma once

#include "host/jobs/context.hpp"

namespace pointmill::jobs {

/// A source that did not come from `open_points` has no structure.
Report validate_with_structure(Context& context, PointSource& source,
                               const ValidateOptions& options);

}  // namespace pointmill::jobs
