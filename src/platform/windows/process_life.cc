#include "platform/process_life.h"

#include <csignal>

#include "platform/crash.h"
#include "platform/files.h"
#include "platform/windows/system.h"

// This needs windows.h before it.
#include <shellapi.h>

namespace refract::platform {
namespace {

// A handler takes no context argument, so its data is global.
const char* crash_message = nullptr;
int crash_status = 0;

void ReportCrash(int /*signal_number*/) {
  WriteStandardError(crash_message);
  TerminateProcess(GetCurrentProcess(), crash_status);
}

LONG WINAPI OnUnhandledException(EXCEPTION_POINTERS* /*exception*/) {
  ReportCrash(SIGSEGV);
  return EXCEPTION_EXECUTE_HANDLER;
}

}  // namespace

// `argv` is in the user's code page, which cannot spell every name.
std::vector<std::string> StartProgram(int /*argc*/, char** /*argv*/) {
  // A crash must end the process, and not wait for an answer to a dialog box.
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  int count = 0;
  wchar_t** const wide_words = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> words;
  for (int index = 1; index < count; ++index) words.push_back(Narrow(wide_words[index]));
  LocalFree(static_cast<void*>(wide_words));
  return words;
}

void ExitOnCrash(const char* message, int status) {
  crash_message = message;
  crash_status = status;
  SetUnhandledExceptionFilter(OnUnhandledException);
  std::signal(SIGABRT, ReportCrash);
}

void AtFork(void (* /*before*/)(), void (* /*in_parent*/)(), void (* /*in_child*/)()) {}

void AtExit(void (* /*handler*/)()) {}

bool IsMainThread() { return false; }

void EndExitEarlyIf(bool (* /*should_end*/)()) {}

}  // namespace refract::platform
