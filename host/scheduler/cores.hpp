// How many cores the process may use.
#pragma once

namespace pointmill::scheduler {

/// The cores in the affinity mask, or fewer under a container's CPU quota. At least 1.
unsigned usable_cores();

}  // namespace pointmill::scheduler
