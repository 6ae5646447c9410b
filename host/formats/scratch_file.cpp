#include "host/formats/scratch_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <utility>

#include "host/formats/wording.hpp"

namespace pointmill::formats {

ScratchFile::ScratchFile(std::string need) : need_(std::move(need)) {
  const char* chosen = std::getenv("TMPDIR");
  folder_ = chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
  std::string path = folder_ + "/pointmill-XXXXXX";
  Descriptor(mkostemp(path.data(), O_CLOEXEC)).swap(descriptor_);
  if (descriptor_.number() < 0 || unlink(path.c_str()) != 0) refuse();
}

void ScratchFile::append(ByteView bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor_.number(), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) refuse();
    if (written > 0) bytes = bytes.subspan(static_cast<std::size_t>(written));
  }
}

void ScratchFile::refuse() const {
  const std::string cause = last_system_error();
  throw Error(ErrorKind::system, concat(need_, ", and ", folder_, " cannot take one: ", cause,
                                        "; set TMPDIR to a folder that can"));
}

}  // namespace pointmill::formats
