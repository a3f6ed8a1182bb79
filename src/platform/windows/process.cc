#include "platform/process.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cstddef>

#include "base/concat.h"
#include "platform/files.h"
#include "platform/stream_limit.h"
#include "platform/windows/system.h"

namespace refract::platform {
namespace {

// A process that an exception ends has the exception's code as its status.
constexpr DWORD kFirstCrashStatus = 0xC0000000;
constexpr DWORD kLastCrashStatus = 0xC000FFFF;

// We run only .exe files. Windows would hand a .bat file, and its arguments, to a shell.
std::string WithExtension(const std::string& name) {
  return LowerCaseExtensionOf(name) == ".exe" ? name : name + ".exe";
}

// A program gets one line, and splits it itself. There, backslashes escape only before a quote.
std::wstring CommandLineOf(const std::vector<std::string>& command) {
  std::string line;
  for (const std::string& word : command) {
    line += line.empty() ? "\"" : " \"";
    size_t backslashes = 0;
    for (const char c : word) {
      if (c == '"') line.append(backslashes + 1, '\\');
      line += c;
      backslashes = c == '\\' ? backslashes + 1 : 0;
    }
    line.append(backslashes, '\\') += '"';
  }
  return Widen(line);
}

struct Pipe {
  explicit Pipe(const std::string& program) {
    HANDLE read_end = nullptr;
    HANDLE write_end = nullptr;
    if (!CreatePipe(&read_end, &write_end, nullptr, 1 << 20)) FailInSystem("run", program);
    reader.reset(read_end);
    writer.reset(write_end);
  }

  // Appends what the pipe holds now.
  void Drain(std::string& captured) const {
    DWORD count = 0;
    if (!PeekNamedPipe(reader.get(), nullptr, 0, nullptr, &count, nullptr) || count == 0) return;
    std::string chunk(count, '\0');
    if (!::ReadFile(reader.get(), chunk.data(), count, &count, nullptr)) return;
    if (captured.size() < kMaxCapturedBytes) captured.append(chunk, 0, count);
  }

  Handle reader;
  Handle writer;
};

// The system kills a job's processes when its handle is closed, even if we are killed.
Handle CreateJob(const std::string& program) {
  Handle job(CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK;
  if (!job || !SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits,
                                       sizeof limits)) {
    FailInSystem("run", program);
  }
  return job;
}

// The child inherits only its three streams, and not the pipes of other threads' children.
Handle Spawn(const std::vector<std::string>& command, std::array<HANDLE, 3> streams, HANDLE job) {
  const std::optional<std::string> program =
      HasFolder(command[0]) ? WithExtension(command[0]) : FindProgram(command[0]);
  if (!program) Fail("run", command[0], ENOENT);
  for (const HANDLE stream : streams) {
    SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  }

  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<std::byte> storage(size);
  STARTUPINFOEXW startup = {};
  startup.StartupInfo.cb = sizeof startup;
  startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
  startup.StartupInfo.hStdInput = streams[0];
  startup.StartupInfo.hStdOutput = streams[1];
  startup.StartupInfo.hStdError = streams[2];
  startup.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage.data());
  if (!InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size)) {
    FailInSystem("run", command[0]);
  }
  const std::wstring path = Widen(*program);
  std::wstring line = CommandLineOf(command);
  PROCESS_INFORMATION child = {};
  const bool has_started =
      UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                streams.data(), sizeof streams, nullptr, nullptr) &&
      CreateProcessW(path.c_str(), line.data(), nullptr, nullptr, /*bInheritHandles=*/TRUE,
                     EXTENDED_STARTUPINFO_PRESENT | CREATE_SUSPENDED, nullptr, nullptr,
                     &startup.StartupInfo, &child);
  const DWORD code = GetLastError();
  DeleteProcThreadAttributeList(startup.lpAttributeList);
  if (!has_started) FailInSystem("run", command[0], code);

  AssignProcessToJobObject(job, child.hProcess);
  ResumeThread(child.hThread);
  CloseHandle(child.hThread);
  return Handle(child.hProcess);
}

}  // namespace

std::string ProcessResult::DescribeEnding() const {
  if (ending == Ending::kTimedOut) return "timed out";
  if (ending == Ending::kExited) return Concat("exited with status ", code);
  std::array<char, 8> digits;
  std::to_chars(digits.data(), digits.data() + digits.size(), static_cast<DWORD>(code), 16);
  return Concat("crashed (exception 0x", std::string_view(digits.data(), digits.size()), ')');
}

ProcessResult RunProcess(const std::vector<std::string>& command, double limit_in_seconds) {
  const Handle input = OpenShared("NUL", GENERIC_READ);
  const Pipe output(command[0]);
  const Pipe errors(command[0]);
  const Handle job = CreateJob(command[0]);
  const Handle child =
      Spawn(command, {input.get(), output.writer.get(), errors.writer.get()}, job.get());

  using Clock = std::chrono::steady_clock;
  const auto deadline = Clock::now() + std::chrono::duration<double>(limit_in_seconds);
  ProcessResult result;
  bool has_ended = false;
  while (!has_ended && Clock::now() < deadline) {
    has_ended = WaitForSingleObject(child.get(), /*dwMilliseconds=*/10) != WAIT_TIMEOUT;
    output.Drain(result.output);
    errors.Drain(result.errors);
  }
  if (!has_ended) {
    if (TerminateProcess(child.get(), 1)) WaitForSingleObject(child.get(), INFINITE);
    result.ending = ProcessResult::Ending::kTimedOut;
    return result;
  }
  DWORD status = 0;
  GetExitCodeProcess(child.get(), &status);
  result.code = static_cast<int>(status);
  if (status >= kFirstCrashStatus && status <= kLastCrashStatus) {
    result.ending = ProcessResult::Ending::kCrashed;
  }
  return result;
}

std::optional<std::string> FindOnPath(const std::string& name) {
  std::string folders = GetEnvironmentVariable("PATH").value_or("");
  std::erase(folders, '"');
  for (size_t begin = 0; begin < folders.size();) {
    const size_t end = std::min(folders.find(';', begin), folders.size());
    std::string path = JoinPath(folders.substr(begin, end - begin), name);
    if (end != begin && IsRegularFile(path)) return path;
    begin = end + 1;
  }
  return std::nullopt;
}

std::optional<std::string> FindProgram(const std::string& name) {
  return FindOnPath(WithExtension(name));
}

std::optional<std::string> GetEnvironmentVariable(const char* name) {
  const std::wstring wide_name = Widen(name);
  if (GetEnvironmentVariableW(wide_name.c_str(), nullptr, 0) == 0) return std::nullopt;
  return GetText([&](wchar_t* text, DWORD size) {
    return GetEnvironmentVariableW(wide_name.c_str(), text, size);
  });
}

}  // namespace refract::platform
