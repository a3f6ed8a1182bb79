#pragma once

#include <atomic>
#include <utility>
#include <vector>

#include "icd/queue.h"

namespace refract::icd {

// Commands that run one after another: an in-order queue, or one event. See scheduler.h.
using Lane = const Object*;

// The progress of a command, or a user event. Only the scheduler changes it.
class Event : public ContextObject {
 public:
  using Handle = cl_event;
  static constexpr cl_int kInvalid = CL_INVALID_EVENT;
  static constexpr const char* kNoun = "an event";

  struct Callback {
    cl_int status;  // The callback runs once the event's status has fallen to this value or below.
    void(CL_CALLBACK* function)(cl_event, cl_int, void*);
    void* user_data;
  };

  // These times are in nanoseconds.
  struct Times {
    cl_ulong queued = 0;
    cl_ulong submitted = 0;
    cl_ulong started = 0;
    cl_ulong ended = 0;
  };

  Event(Ref<Context> context, Ref<Queue> queue, cl_command_type type)
      : ContextObject(std::move(context)),
        queue_(std::move(queue)),
        type_(type),
        status_(queue_ ? CL_QUEUED : CL_SUBMITTED) {}

  const Ref<Queue>& queue() const { return queue_; }  // Null for a user event.
  cl_command_type type() const { return type_; }
  // The status only ever decreases. It ends at CL_COMPLETE, or at a negative error code.
  cl_int status() const { return status_; }
  bool has_ended() const { return status_ <= CL_COMPLETE; }
  // The times are valid once a command on a profiling queue has completed.
  const Times& times() const { return times_; }

 private:
  friend class Scheduler;

  Ref<Queue> queue_;
  cl_command_type type_;
  std::atomic<cl_int> status_;
  cl_int outcome_ = CL_COMPLETE;  // The status that it will end with.
  bool is_awaited_ = false;
  Times times_;
  std::vector<Callback> callbacks_;
  // The lanes whose first command is waiting for this event.
  std::vector<Lane> blocked_lanes_;
};

// Looks up a list of events as clWaitForEvents does, so the list must not be empty.
std::vector<Ref<Event>> LookupEvents(cl_uint count, const cl_event* events);

std::vector<Ref<Event>> LookupWaitList(const Queue& queue, cl_uint count, const cl_event* events);

}  // namespace refract::icd
