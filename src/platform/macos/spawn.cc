#include "platform/posix/spawn.h"

#include <crt_externs.h>
#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <array>

#include "platform/error.h"

namespace refract::platform {
namespace {

// If this process has closed a standard stream, a pipe may have taken that stream's number. So we
// use a copy of each end that has a higher number.
Descriptor CopyAboveStandardStreams(const Descriptor& end, const std::string& program) {
  const int copy = fcntl(end.number(), F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  if (copy < 0) Fail("run", program);
  return Descriptor(copy);
}

}  // namespace

Pipe OpenPipe(const std::string& program) {
  std::array<int, 2> ends;
  if (pipe(ends.data()) != 0) Fail("run", program);
  const Pipe plain = {Descriptor(ends[0]), Descriptor(ends[1])};
  return {CopyAboveStandardStreams(plain.reader, program),
          CopyAboveStandardStreams(plain.writer, program)};
}

// macOS cannot open a pipe and mark it close-on-exec in one step, so a child that another thread
// forks could keep it open. We therefore use posix_spawn, and have it close every other descriptor.
pid_t Spawn(char* const* arguments, const Pipe& output, const Pipe& errors) {
  posix_spawnattr_t attributes = nullptr;
  posix_spawn_file_actions_t actions = nullptr;
  pid_t child = 0;
  int code = posix_spawnattr_init(&attributes);
  if (code == 0) code = posix_spawnattr_setflags(&attributes, POSIX_SPAWN_CLOEXEC_DEFAULT);
  if (code == 0) code = posix_spawn_file_actions_init(&actions);
  if (code == 0) {
    code = posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  }
  if (code == 0) {
    code = posix_spawn_file_actions_adddup2(&actions, output.writer.number(), STDOUT_FILENO);
  }
  if (code == 0) {
    code = posix_spawn_file_actions_adddup2(&actions, errors.writer.number(), STDERR_FILENO);
  }
  if (code == 0) {
    code = posix_spawnp(&child, arguments[0], &actions, &attributes, arguments, *_NSGetEnviron());
  }
  if (actions != nullptr) posix_spawn_file_actions_destroy(&actions);
  if (attributes != nullptr) posix_spawnattr_destroy(&attributes);
  if (code != 0) Fail("run", arguments[0], code);
  return child;
}

}  // namespace refract::platform
