#include "platform/posix/spawn.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "platform/error.h"

namespace refract::platform {
namespace {

// Sets up the forked child and executes the program. It runs after fork, so it must not allocate.
// Returns only on failure, with the errno value.
int Become(char* const* arguments, pid_t parent, int output, int errors) {
  // Ask the kernel to kill us when the parent's thread ends, even if the parent dies by SIGKILL.
  // Then check that the parent did not end before we asked.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) return ESRCH;
  // If the parent has closed a standard stream, a pipe may have taken that stream's number.
  const std::array<int, 3> streams = {open("/dev/null", O_RDONLY | O_CLOEXEC), output, errors};
  std::array<int, 3> copies;
  for (size_t at = 0; at < streams.size(); ++at) {
    copies[at] = fcntl(streams[at], F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  }
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; ++stream) {
    if (dup2(copies[stream], stream) < 0) return errno;
  }
  execvp(arguments[0], arguments);
  return errno;
}

}  // namespace

Pipe OpenPipe(const std::string& program) {
  std::array<int, 2> ends;
  if (pipe2(ends.data(), O_CLOEXEC) != 0) Fail("run", program);
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

// Uses fork, because posix_spawn cannot make the child die when this process does.
pid_t Spawn(char* const* arguments, const Pipe& output, const Pipe& errors) {
  Pipe failure = OpenPipe(arguments[0]);  // Carries errno if exec fails.
  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child < 0) Fail("run", arguments[0]);
  if (child == 0) {
    const int code = Become(arguments, parent, output.writer.number(), errors.writer.number());
    _exit(write(failure.writer.number(), &code, sizeof code) < 0 ? errno : code);
  }
  failure.writer.Close();
  int code = 0;
  while (read(failure.reader.number(), &code, sizeof code) < 0 && errno == EINTR) {
  }
  if (code == 0) return child;
  waitpid(child, nullptr, 0);
  Fail("run", arguments[0], code);
}

}  // namespace refract::platform
