#include "tools/refract/reporting.h"
#include "runtime/device.h"

#include <algorithm>
#include <new>
#include <stdexcept>

#include "base/concat.h"
#include "host/errors.h"
#include "platform/error.h"
#include "tools/refract/commands.h"

namespace refract::tool {
namespace {

// The library's messages name no flags, so the command adds a note where a flag would fix an error.
std::string NoteFor(const Diagnostic& diagnostic) {
  const auto note = [&](std::string_view before, std::string_view after) {
    return Format(
        {.severity = Severity::kNote, .message = Concat(before, diagnostic.detail, after)});
  };
  if (diagnostic.detail.empty()) return {};
  switch (diagnostic.code) {
    case DiagnosticCode::kOverrideWithoutValue:
      return note("give it one with --override ", "=VALUE");
    case DiagnosticCode::kUnresolvedName:
      return note("give it one with -D ", "=VALUE");
    case DiagnosticCode::kMissingInclude:
      return note("say where it is with --package ", "=FOLDER");
    case DiagnosticCode::kNeedsAddresses:
      return note("if you trust the module, pass --pointers ", "");
    default:
      return {};
  }
}

bool CouldDemoteDoubles(const Diagnostic& diagnostic) {
  return diagnostic.code == DiagnosticCode::kMissingFeature &&
         diagnostic.message.ends_with("an option demotes it to 'float'");
}

ExitStatus ExitStatusFor(Status status) {
  if (status == Status::kOk) return kSuccess;
  if (status == Status::kInvalidOptions) return kWrongUsage;
  if (status == Status::kUnavailable) return kDriverFailed;
  if (status == Status::kInternalError) return kInternalError;
  return status == Status::kOutOfMemory ? kOutOfMemory : kRejected;
}

}  // namespace

int Report(const Result& result, std::string& messages) {
  for (const Diagnostic& diagnostic : result.diagnostics) {
    Append(messages, Format(diagnostic), NoteFor(diagnostic));
  }
  // A kernel that uses double usually has many such errors, so we add this note only once.
  if (std::ranges::any_of(result.diagnostics, CouldDemoteDoubles)) {
    messages += Format({.severity = Severity::kNote,
                        .message = "to compute doubles as floats, pass --demote-doubles"});
  }
  return ExitStatusFor(result.status);
}

int ReportErrors(std::string& messages, const std::function<int()>& action) {
  const auto fail = [&](const std::exception& error, ExitStatus status) {
    Append(messages, "refract: error: ", error.what(), '\n');
    return status;
  };
  try {
    return action();
  } catch (const host::UsageError& error) {
    return fail(error, kWrongUsage);
  } catch (const platform::Error& error) {
    return fail(error, kWrongUsage);
  } catch (const runtime::DriverError& error) {
    return fail(error, kDriverFailed);
  } catch (const std::bad_alloc&) {
    return fail(std::runtime_error("out of memory"), kOutOfMemory);
  } catch (const std::logic_error& error) {
    return fail(error, kInternalError);
  } catch (const std::exception& error) {
    return fail(error, kRejected);
  }
}

}  // namespace refract::tool
