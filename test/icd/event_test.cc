// The order in which commands run, and what their events say.

#include <chrono>
#include <future>
#include <mutex>
#include <thread>
#include <utility>

#include "application.h"

namespace refract::icd {
namespace {

using testing::ElementsAre;

cl_int StatusOf(cl_event event) {
  return Ask<cl_int>(clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
}

class Events : public DriverTest {
 protected:
  cl_event Fill(cl_command_queue on, cl_int value, cl_event after) {
    cl_event event = nullptr;
    EXPECT_OK(clEnqueueFillBuffer(on, buffer, &value, 4, 0, 4, after != nullptr ? 1 : 0,
                                  after != nullptr ? &after : nullptr, &event));
    return Keep(event);
  }

  cl_mem buffer = NewBuffer({0});
  cl_event gate = Keep(Make(clCreateUserEvent, context));
  cl_command_queue second =
      Keep(Make(clCreateCommandQueueWithProperties, context, device, nullptr));
};

TEST_F(Events, HoldBackOnlyWhatDependsOnThem) {
  cl_event held = Fill(second, 1, gate);
  cl_event behind = Fill(second, 2, nullptr);
  Fill(queue, 3, nullptr);
  EXPECT_THAT(Read(buffer), ElementsAre(3));
  EXPECT_THAT((Ints{StatusOf(gate), StatusOf(held), StatusOf(behind)}),
              ElementsAre(CL_SUBMITTED, CL_QUEUED, CL_QUEUED));

  EXPECT_OK(clEnqueueBarrierWithWaitList(queue, 1, &behind, nullptr));
  const std::jthread opener([&] { EXPECT_OK(clSetUserEventStatus(gate, CL_COMPLETE)); });
  EXPECT_THAT(Read(buffer), ElementsAre(2));
  EXPECT_EQ(clSetUserEventStatus(gate, CL_COMPLETE), CL_INVALID_OPERATION);
  EXPECT_EQ(clSetUserEventStatus(held, CL_COMPLETE), CL_INVALID_EVENT);
}

TEST_F(Events, ThatFailTerminateWhatWaitsForThem) {
  cl_event indirect = Fill(queue, 2, Fill(second, 1, gate));
  EXPECT_OK(clSetUserEventStatus(gate, -1000));
  EXPECT_EQ(clWaitForEvents(1, &indirect), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  EXPECT_LT(StatusOf(indirect), 0);
  EXPECT_THAT(Read(buffer), ElementsAre(0));
}

TEST_F(Events, CallBackInOrderWithoutBeingWaitedFor) {
  struct Seen {
    std::mutex mutex;
    Ints statuses;
    std::promise<void> all;
  };
  static Seen seen;
  const auto note = [](cl_event, cl_int status, void*) {
    const std::lock_guard lock(seen.mutex);
    seen.statuses.push_back(status);
    if (seen.statuses.size() == 4) seen.all.set_value();
  };
  cl_event event = Fill(queue, 1, gate);
  for (const cl_int status : {CL_COMPLETE, CL_RUNNING, CL_SUBMITTED}) {
    EXPECT_OK(clSetEventCallback(event, status, note, nullptr));
  }
  cl_event later_gate = Keep(Make(clCreateUserEvent, context));
  EXPECT_OK(clSetEventCallback(Fill(second, 2, later_gate), CL_COMPLETE, note, nullptr));
  {
    // A thread that waits may hold what a callback needs.
    const std::lock_guard lock(seen.mutex);
    EXPECT_OK(clSetUserEventStatus(gate, CL_COMPLETE));
    EXPECT_OK(clFinish(queue));
  }
  EXPECT_OK(clSetUserEventStatus(later_gate, CL_COMPLETE));
  seen.all.get_future().wait();
  EXPECT_THAT(seen.statuses, ElementsAre(CL_SUBMITTED, CL_RUNNING, CL_COMPLETE, CL_COMPLETE));
}

// With work that grew as the square of the number of queues, this took minutes.
TEST_F(Events, ReleaseAChainThroughManyQueuesInLinearTime) {
  const auto start = std::chrono::steady_clock::now();
  cl_event gate = Keep(Make(clCreateUserEvent, context));
  cl_event last = gate;
  for (int link = 0; link < 30000; ++link) {
    cl_command_queue own = Keep(Make(clCreateCommandQueue, context, device, 0));
    cl_event before = last;
    ASSERT_OK(clEnqueueMarkerWithWaitList(own, 1, &before, &last));
    Keep(last);
  }
  EXPECT_EQ(Ask<cl_int>(clGetEventInfo, last, CL_EVENT_COMMAND_EXECUTION_STATUS), CL_QUEUED);
  EXPECT_OK(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_OK(clWaitForEvents(1, &last));
  EXPECT_LT(std::chrono::steady_clock::now() - start, std::chrono::seconds(20));
}

TEST_F(Events, HaveTimesInOrderOnProfilingQueues) {
  cl_ulong earlier = 0;
  cl_ulong host_time = 0;
  EXPECT_OK(clGetDeviceAndHostTimer(device, &earlier, &host_time));
  EXPECT_GT(earlier, 0U);
  cl_event event = Fill(queue, 1, gate);
  const auto availability = [](cl_event of) {
    return clGetEventProfilingInfo(of, CL_PROFILING_COMMAND_END, 0, nullptr, nullptr);
  };
  EXPECT_EQ(availability(event), CL_PROFILING_INFO_NOT_AVAILABLE);
  EXPECT_OK(clSetUserEventStatus(gate, CL_COMPLETE));
  cl_event unprofiled = Fill(second, 2, event);
  EXPECT_OK(clFinish(second));
  EXPECT_EQ(availability(unprofiled), CL_PROFILING_INFO_NOT_AVAILABLE);
  for (cl_uint name = CL_PROFILING_COMMAND_QUEUED; name <= CL_PROFILING_COMMAND_COMPLETE; ++name) {
    const auto time = Ask<cl_ulong>(clGetEventProfilingInfo, event, name);
    EXPECT_LE(std::exchange(earlier, time), time);
  }
  EXPECT_OK(clGetHostTimer(device, &host_time));
  EXPECT_GE(host_time, Ask<cl_ulong>(clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_SUBMIT));
  EXPECT_EQ(clGetHostTimer(device, nullptr), CL_INVALID_VALUE);
}

}  // namespace
}  // namespace refract::icd
