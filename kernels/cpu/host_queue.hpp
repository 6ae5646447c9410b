// The queue of a processor core: work runs at once, in ordinary memory.
#pragma once

#include <memory>

#include "kernels/queue.hpp"

namespace pointmill::kernels {

std::unique_ptr<Queue> make_host_queue();

}  // namespace pointmill::kernels
