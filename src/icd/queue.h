#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <mutex>
#include <utility>
#include <vector>

#include "icd/object.h"

namespace refract::icd {

class Event;

// A command queue. The scheduler holds its pending commands.
class Queue : public ContextObject {
 public:
  using Handle = cl_command_queue;
  static constexpr cl_int kInvalid = CL_INVALID_COMMAND_QUEUE;
  static constexpr const char* kNoun = "a command queue";

  Queue(Ref<Context> context, cl_command_queue_properties flags,
        std::vector<cl_queue_properties> properties)
      : ContextObject(std::move(context)), flags_(flags), properties_(std::move(properties)) {}

  cl_command_queue_properties flags() const { return flags_; }
  bool profiles() const { return (flags_ & CL_QUEUE_PROFILING_ENABLE) != 0; }
  bool is_in_order() const { return (flags_ & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0; }
  const std::vector<cl_queue_properties>& properties() const { return properties_; }

  // Few programs check how their events ended. So if the device fails a command, the next call that
  // blocks on the queue reports the failure too.
  void NoteFailure() { failed_ = true; }
  bool TakeFailure() { return failed_.exchange(false); }

  // Notes a new command of an out-of-order queue, and returns the earlier ones that it must follow
  // because of barriers and markers.
  std::vector<Ref<Event>> Admit(const Ref<Event>& command, bool has_wait_list);

 private:
  cl_command_queue_properties flags_;
  std::vector<cl_queue_properties> properties_;
  std::atomic<bool> failed_ = false;

  // These references are weak because an event keeps its queue alive. One that has expired belongs
  // to a command that has ended.
  std::mutex mutex_;
  std::weak_ptr<Event> last_barrier_;
  std::deque<std::weak_ptr<Event>> unfinished_;  // To follow these is to follow every command.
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
