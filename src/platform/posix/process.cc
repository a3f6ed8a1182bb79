#include "platform/process.h"

#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "base/concat.h"
#include "platform/files.h"
#include "platform/posix/spawn.h"
#include "platform/stream_limit.h"

namespace refract::platform {
namespace {

using Clock = std::chrono::steady_clock;

// Appends the data that poll found, and stops polling the stream once it ends.
void Drain(pollfd& stream, std::string& captured) {
  if (stream.revents == 0) return;
  std::array<char, 16384> chunk;
  const ssize_t count = read(stream.fd, chunk.data(), chunk.size());
  if (count > 0 && captured.size() < kMaxCapturedBytes) captured.append(chunk.data(), count);
  if (count == 0 || (count < 0 && errno != EINTR)) stream.fd = -1;
}

// Captures the child's output until the child ends, and returns its wait status. Returns nothing if
// the deadline passes first.
std::optional<int> Await(pid_t child, std::array<pollfd, 2> streams, Clock::time_point deadline,
                         ProcessResult& result) {
  while (Clock::now() < deadline) {
    const bool open = streams[0].fd >= 0 || streams[1].fd >= 0;
    if (int status = 0; !open && waitpid(child, &status, WNOHANG) == child) return status;
    if (poll(streams.data(), streams.size(), /*timeout=*/open ? 50 : 1) <= 0) continue;
    Drain(streams[0], result.output);
    Drain(streams[1], result.errors);
  }
  return std::nullopt;
}

}  // namespace

std::string ProcessResult::DescribeEnding() const {
  if (ending == Ending::kTimedOut) return "timed out";
  if (ending == Ending::kCrashed) return Concat("crashed (", strsignal(code), ')');
  return Concat("exited with status ", code);
}

ProcessResult RunProcess(const std::vector<std::string>& command, double limit_in_seconds) {
  Pipe output = OpenPipe(command[0]);
  Pipe errors = OpenPipe(command[0]);
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  const pid_t child = Spawn(arguments.data(), output, errors);
  output.writer.Close();
  errors.writer.Close();

  const auto limit = std::chrono::duration<double>(limit_in_seconds);
  ProcessResult result;
  const std::optional<int> status =
      Await(child, {{{output.reader.number(), POLLIN, 0}, {errors.reader.number(), POLLIN, 0}}},
            Clock::now() + std::chrono::duration_cast<Clock::duration>(limit), result);
  if (!status) {
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
    result.ending = ProcessResult::Ending::kTimedOut;
  } else if (WIFSIGNALED(*status)) {
    result.ending = ProcessResult::Ending::kCrashed;
    result.code = WTERMSIG(*status);
  } else {
    result.code = WEXITSTATUS(*status);
  }
  return result;
}

std::optional<std::string> FindProgram(const std::string& name) {
  const std::string folders = GetEnvironmentVariable("PATH").value_or("");
  for (size_t begin = 0; begin < folders.size();) {
    const size_t end = std::min(folders.find(':', begin), folders.size());
    std::string path = JoinPath(folders.substr(begin, end - begin), name);
    if (end != begin && access(path.c_str(), X_OK) == 0 && !IsFolder(path)) return path;
    begin = end + 1;
  }
  return std::nullopt;
}

std::optional<std::string> GetEnvironmentVariable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr) return std::nullopt;
  return value;
}

}  // namespace refract::platform
