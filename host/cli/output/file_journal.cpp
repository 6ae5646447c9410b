#include "host/cli/output/file_journal.hpp"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <utility>
#include <vector>

namespace pointmill::cli {
namespace {

enum class State : std::uint8_t {
  draft,
  added,     ///< It is at `target`, where nothing was.
  replaced,  ///< It is at `target`, and the old file is at `path`.
  settled,
};

struct Entry {
  std::string path;
  std::string target;
  State state = State::draft;
};

/// Never destroyed, as a signal may come while the program exits.
std::vector<Entry>& entries = *new std::vector<Entry>;
std::atomic_flag entries_in_use;

void acquire_entries() {
  while (entries_in_use.test_and_set()) {
  }
}

/// Holds off signal handlers: on this thread by a mask, and on the others by the flag.
class Access {
 public:
  Access() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before_);
    acquire_entries();
  }
  Access(const Access&) = delete;
  Access& operator=(const Access&) = delete;
  ~Access() {
    entries_in_use.clear();
    pthread_sigmask(SIG_SETMASK, &before_, nullptr);
  }

 private:
  sigset_t before_{};
};

/// Safe in a signal handler.
void undo_entries() {
  for (Entry& entry : entries) {
    if (entry.state == State::draft) ::unlink(entry.path.c_str());
    if (entry.state == State::added) ::unlink(entry.target.c_str());
    if (entry.state == State::replaced) ::rename(entry.path.c_str(), entry.target.c_str());
    entry.state = State::settled;
  }
}

void undo_and_die(int signal) {
  acquire_entries();  // For good: no other thread may place a file after this.
  undo_entries();
  std::signal(signal, SIG_DFL);
  sigset_t own;
  sigemptyset(&own);
  sigaddset(&own, signal);
  pthread_sigmask(SIG_UNBLOCK, &own, nullptr);
  std::raise(signal);
  ::_exit(128 + signal);  // A container's first process survives a default action.
}

void catch_fatal_signals() {
  struct sigaction action{};
  action.sa_handler = undo_and_die;
  sigfillset(&action.sa_mask);
  for (const int signal :
       {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU, SIGABRT, SIGBUS}) {
    // One that is ignored, as under nohup, stays so.
    struct sigaction before{};
    ::sigaction(signal, nullptr, &before);
    if (before.sa_handler != SIG_IGN) ::sigaction(signal, &action, nullptr);
  }
}

}  // namespace

bool create_draft(const std::string& path, const std::string& target,
                  const std::function<bool()>& create) {
  const Access access;
  if (entries.empty()) catch_fatal_signals();
  entries.push_back({path, target, State::settled});
  if (!create()) return false;
  entries.back().state = State::draft;
  return true;
}

bool place_draft(const std::string& path, bool may_replace) {
  const Access access;
  Entry& entry = *std::ranges::find(entries, path, &Entry::path);
  const char* const target = entry.target.c_str();
  // Unlike a rename, a link never takes another file's place.
  if (::link(path.c_str(), target) == 0) {
    ::unlink(path.c_str());
    entry.state = State::added;
    return true;
  }
  const bool replaces = errno == EEXIST || ::access(target, F_OK) == 0;
  if (replaces && !may_replace) {
    errno = EEXIST;
    return false;
  }
  std::string backup = path + "-old";
  const bool has_backup = replaces && ::link(target, backup.c_str()) == 0;
  if (::rename(path.c_str(), target) != 0) {
    const int cause = errno;
    ::unlink(backup.c_str());
    errno = cause;
    return false;
  }
  entry.state = replaces ? State::settled : State::added;
  if (has_backup) entry = {std::move(backup), std::move(entry.target), State::replaced};
  return true;
}

void keep_files() noexcept {
  const Access access;
  for (Entry& entry : entries) {
    if (entry.state == State::draft || entry.state == State::replaced) {
      ::unlink(entry.path.c_str());
    }
    entry.state = State::settled;
  }
}

void undo_files() noexcept {
  const Access access;
  undo_entries();
}

}  // namespace pointmill::cli
