#include "runtime/metal_cpu/child_process.h"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstring>
#include <exception>
#include <new>

#include "base/concat.h"
#include "platform/error.h"
#include "runtime/metal_cpu/guarded_memory.h"

namespace refract::runtime::metal_cpu {
namespace {

// We stop a kernel that runs for too long, as a GPU does.
constexpr unsigned kLimitInSeconds = 120;
constexpr size_t kSignalStackSize = 1 << 16;

struct Report {
  bool finished = false;
  char what[256] = "";
  char file[256] = "";
  uint32_t line = 0;
  bool faulted = false;
  uintptr_t faulting_address = 0;
};

// For the signal handler. It is set only in the child, which has one thread and one job.
Report* child_report = nullptr;

void HandleFault(int, siginfo_t* fault, void*) {
  child_report->faulted = true;
  child_report->faulting_address = reinterpret_cast<uintptr_t>(fault->si_addr);
  _exit(1);
}

[[noreturn]] void RunChild(const std::function<void()>& work, Report& report) {
  child_report = &report;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  signal(SIGALRM, SIG_DFL);
  alarm(kLimitInSeconds);

  // The handler needs a stack of its own, because the fault may be a stack overflow.
  char signal_stack[kSignalStackSize];
  const stack_t stack = {.ss_sp = signal_stack, .ss_size = sizeof(signal_stack)};
  sigaltstack(&stack, nullptr);
  struct sigaction action = {};
  action.sa_sigaction = HandleFault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (const int signal : {SIGSEGV, SIGBUS}) sigaction(signal, &action, nullptr);

  try {
    work();
  } catch (const std::exception& error) {
    RaiseTrap(error.what());
  }
  report.finished = true;
  _exit(0);
}

std::string DescribeEnding(int status) {
  if (!WIFSIGNALED(status)) return "an access to memory that is not the kernel's";
  if (WTERMSIG(status) == SIGALRM)
    return Concat("still running after ", kLimitInSeconds, " seconds");
  return strsignal(WTERMSIG(status));
}

}  // namespace

std::optional<Trap> RunInChildProcess(const std::function<void()>& work) {
  const GuardedMemory memory(sizeof(Report), GuardedMemory::kNarrowGuard);
  Report& report = *new (memory.bytes().data()) Report;
  const pid_t child = fork();
  if (child < 0) platform::Fail("fork", "metal-cpu");
  if (child == 0) RunChild(work, report);

  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (report.finished) return std::nullopt;
  return Trap{report.what[0] != '\0' ? report.what : DescribeEnding(status), report.file,
              report.line, report.faulted ? std::optional(report.faulting_address) : std::nullopt};
}

void RaiseTrap(const char* what, const char* file, uint32_t line) {
  std::snprintf(child_report->what, sizeof(Report::what), "%s", what);
  std::snprintf(child_report->file, sizeof(Report::file), "%s", file != nullptr ? file : "");
  child_report->line = line;
  _exit(1);
}

}  // namespace refract::runtime::metal_cpu
