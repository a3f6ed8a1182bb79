#include "platform/process_life.h"

#include <pthread.h>

#include <csignal>
#include <cstdlib>

namespace refract::platform {

std::vector<std::string> StartProgram(int argc, char** argv) {
  // With this signal ignored, exceeding the file size limit is an ordinary failed write, which we
  // clean up and report.
  std::signal(SIGXFSZ, SIG_IGN);
  return {argv + 1, argv + argc};
}

void AtExit(void (*handler)()) { std::atexit(handler); }

void AtFork(void (*before)(), void (*in_parent)(), void (*in_child)()) {
  pthread_atfork(before, in_parent, in_child);
}

}  // namespace refract::platform
