#pragma once

#include <atomic>
#include <functional>
#include <utility>
#include <vector>

#include "icd/object.h"

namespace refract::icd {

// An in-order command queue. The scheduler holds its pending commands.
class Queue : public ContextObject {
 public:
  using Handle = cl_command_queue;
  static constexpr cl_int kInvalid = CL_INVALID_COMMAND_QUEUE;
  static constexpr const char* kNoun = "a command queue";

  Queue(Ref<Context> context, bool profiles, std::vector<cl_queue_properties> properties)
      : ContextObject(std::move(context)),
        profiles_(profiles),
        properties_(std::move(properties)) {}

  bool profiles() const { return profiles_; }
  const std::vector<cl_queue_properties>& properties() const { return properties_; }

  // Few programs check how their events ended. So if the device fails a command, the next call that
  // blocks on the queue reports the failure too.
  void NoteFailure() { failed_ = true; }
  bool TakeFailure() { return failed_.exchange(false); }

 private:
  bool profiles_;
  std::vector<cl_queue_properties> properties_;
  std::atomic<bool> failed_ = false;
};

// What a clEnqueue* call asks for, once its arguments are checked.
struct Command {
  Ref<Queue> queue;
  cl_command_type type;
  // Sends the work to the device, perhaps from another thread, so the closure must own everything
  // that it uses. It is empty for a marker.
  std::function<void()> run;
  cl_bool blocking = CL_FALSE;
};

// Enqueues the command, with the wait list and the event that are the last three parameters of
// every clEnqueue* call.
void Deliver(Command command, cl_uint wait_count, const cl_event* wait_list, cl_event* event);

}  // namespace refract::icd
