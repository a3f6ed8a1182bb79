#include "platform/crash.h"

#include <unistd.h>

#include <csignal>

#include "platform/files.h"

namespace refract::platform {
namespace {

// A signal handler takes no context argument, so its data is global.
struct {
  pid_t process;
  const char* message;
  int status;
} last_words;

void OnCrash(int signal_number) {
  if (getpid() != last_words.process) {  // A forked child's crash is for its parent to report.
    signal(signal_number, SIG_DFL);
    raise(signal_number);
    return;
  }
  WriteStandardError(last_words.message);
  _exit(last_words.status);
}

}  // namespace

void ExitOnCrash(const char* message, int status) {
  last_words = {getpid(), message, status};
  for (const int signal_number : {SIGSEGV, SIGBUS, SIGILL, SIGABRT}) signal(signal_number, OnCrash);
}

}  // namespace refract::platform
