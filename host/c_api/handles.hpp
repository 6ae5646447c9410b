// What the opaque handles of the C API hold.
#pragma once

#include <memory>
#include <string>
#include <variant>

#include "pointmill/engine.hpp"
#include "pointmill/job_queue.hpp"
#include "pointmill/pointmill.h"
#include "pointmill/prover.hpp"

struct pointmill_engine {
  pointmill::Engine engine;
};

struct pointmill_bases {
  pointmill::Bases bases;
};

struct pointmill_prover {
  pointmill::Prover prover;
};

struct pointmill_buffer {
  std::variant<pointmill::Bytes, pointmill::SecretBytes> bytes;
};

struct pointmill_error {
  pointmill_status status;
  std::string message;
  std::shared_ptr<const pointmill_report> report;
};

struct pointmill_queue {
  pointmill::JobQueue queue;
};

struct pointmill_job {
  std::variant<pointmill::Future<pointmill::Report>, pointmill::Future<pointmill::Bytes>> future;
};
