#pragma once

#include <atomic>
#include <functional>
#include <utility>
#include <vector>

#include "icd/object.h"

namespace refract::icd {

// Its commands run in order. The scheduler holds them.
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

  // Few programs ask events how their commands ended. So that the device's failures do not pass
  // unseen, the next call that blocks on the queue reports them.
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
  // Gives the work to the device, perhaps on another thread. It owns what it uses. A marker has
  // none.
  std::function<void()> run;
  cl_bool blocking = CL_FALSE;
};

// Enqueues it, as the last three parameters of every such call ask.
void Deliver(Command command, cl_uint wait_count, const cl_event* wait_list, cl_event* event);

}  // namespace refract::icd
