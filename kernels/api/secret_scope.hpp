// Marks the steps of a job whose scalars are secret.
#pragma once

#include <utility>

namespace pointmill::kernels {

/// Zeroes the stack below the caller, as deep as any step reaches.
void wipe_stack();

/// While the innermost scope of a thread is secret, all that its steps allocate is wiped when it is
/// released, and so are the buffers that their copies to and from a GPU pass through.
class SecretScope {
 public:
  explicit SecretScope(bool secret) : before_(std::exchange(secret_, secret)) {}
  SecretScope(const SecretScope&) = delete;
  SecretScope& operator=(const SecretScope&) = delete;
  ~SecretScope() { secret_ = before_; }

  static bool is_secret() { return secret_; }

 private:
  static inline thread_local bool secret_ = false;
  bool before_;
};

}  // namespace pointmill::kernels
