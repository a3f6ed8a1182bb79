#include "icd/object.h"

#include <deque>
#include <unordered_map>

#include "icd/dispatch.h"
#include "platform/process_life.h"

namespace refract::icd {
namespace {

// A released handle is not reused until this many later handles have been released, so a stale
// handle is likely to be refused.
constexpr size_t kQuarantine = 4096;

struct Handles {
  std::mutex mutex;  // Guards the reference counts too.
  std::deque<const cl_icd_dispatch*> words;
  std::deque<void*> unused;
  std::unordered_map<const void*, Object*> live;
};

// The table is never destroyed, because applications release objects from their own static
// destructors.
Handles& AllHandles() {
  static auto* const handles = [] {
    // We hold the lock across fork(). Otherwise the child could inherit it locked by a thread that
    // the child does not have.
    const auto unlock = [] { AllHandles().mutex.unlock(); };
    platform::AtFork([] { AllHandles().mutex.lock(); }, unlock, unlock);
    return new Handles;
  }();
  return *handles;
}

}  // namespace

Object::Object() {
  Handles& handles = AllHandles();
  const std::lock_guard lock(handles.mutex);
  if (handles.unused.size() > kQuarantine) {
    handle_ = handles.unused.front();
    handles.unused.pop_front();
  } else {
    handle_ = static_cast<void*>(&handles.words.emplace_back(&DispatchTable()));
  }
  handles.live.emplace(handle_, this);
}

Object::~Object() {
  Handles& handles = AllHandles();
  const std::lock_guard lock(handles.mutex);
  handles.live.erase(handle_);
  handles.unused.push_back(handle_);
}

Ref<Object> Object::Find(const void* handle) {
  Handles& handles = AllHandles();
  const std::lock_guard lock(handles.mutex);
  const auto found = handles.live.find(handle);
  return found == handles.live.end() ? nullptr : found->second->weak_from_this().lock();
}

void Object::Retain() {
  const std::lock_guard lock(AllHandles().mutex);
  if (reference_count_++ == 0) retained_self_ = shared_from_this();
}

bool Object::Release() {
  // The object must be destroyed after the lock is released, because destructors take the lock.
  Ref<Object> last;
  const std::lock_guard lock(AllHandles().mutex);
  if (reference_count_ == 0) return false;
  if (--reference_count_ == 0) last = std::move(retained_self_);
  return true;
}

cl_uint Object::reference_count() const {
  const std::lock_guard lock(AllHandles().mutex);
  return reference_count_;
}

}  // namespace refract::icd
