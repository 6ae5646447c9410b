#include "watcher.hpp"

#include <cxxabi.h>
#include <unistd.h>

namespace pointmill::python {
namespace {

/// Taking the GIL from a busy thread costs 5 ms, so signals are looked for no more often.
constexpr std::chrono::milliseconds signal_interval{50};

bool on_main_thread() {
  const nb::object main = nb::module_::import_("threading").attr("main_thread")().attr("ident");
  return nb::cast<unsigned long>(main) == PyThread_get_thread_ident();
}

/// An exiting interpreter ends a thread that asks for the GIL, by unwinding it. Destructors would
/// then use Python without the GIL, so the thread waits for the exit instead.
template <class Ask>
auto park_at_exit(const Ask& ask) {
  try {
    return ask();
  } catch (const abi::__forced_unwind&) {
    for (;;) pause();
  }
}

}  // namespace

void without_gil(const std::function<void()>& work) {
  std::exception_ptr failure;
  PyThreadState* state = PyEval_SaveThread();
  try {
    work();
  } catch (...) {
    failure = std::current_exception();
  }
  park_at_exit([&] { PyEval_RestoreThread(state); });
  if (failure) std::rethrow_exception(failure);
}

Watcher::Watcher(Keywords& keywords)
    : on_progress_(keywords.object("on_progress")), hears_signals_(on_main_thread()) {
  if (!on_progress_.is_none() && PyCallable_Check(on_progress_.ptr()) == 0) {
    refuse_type("on_progress", "callable", on_progress_);
  }
  keywords.finish();
}

void Watcher::run(const SharedEngine& engine, const std::function<void(Engine&)>& work) {
  run([&](const Watch& watch) {
    Engine watched = engine.get().watched(watch);
    work(watched);
  });
}

void Watcher::run(const std::function<void(const Watch&)>& work) {
  Watch watch{.should_stop = [this] { return should_stop(); }};
  if (!on_progress_.is_none()) {
    watch.on_progress = [this](std::uint64_t done, std::uint64_t total) {
      call_python([&] { on_progress_(done, total); });
    };
  }
  std::exception_ptr failure;
  try {
    without_gil([&] { work(watch); });
  } catch (...) {
    failure = std::current_exception();
  }
  for (const std::string& message : take_warnings()) {
    constexpr int users_frame = 2;
    if (PyErr_WarnFormat(PyExc_RuntimeWarning, users_frame, "%s", message.c_str()) != 0) {
      throw nb::python_error();
    }
  }
  if (interruption_) std::rethrow_exception(interruption_);
  if (failure) std::rethrow_exception(failure);
}

void Watcher::call_python(const std::function<void()>& action) {
  if (interruption_) return;
  const PyGILState_STATE state = park_at_exit(PyGILState_Ensure);
  try {
    park_at_exit(action);
  } catch (...) {
    interruption_ = std::current_exception();
  }
  PyGILState_Release(state);
}

bool Watcher::should_stop() {
  if (hears_signals_ && std::chrono::steady_clock::now() - last_check_ >= signal_interval) {
    call_python([] {
      if (PyErr_CheckSignals() != 0) throw nb::python_error();
    });
    last_check_ = std::chrono::steady_clock::now();
  }
  return static_cast<bool>(interruption_);
}

}  // namespace pointmill::python
