#include "tools/refract/reporting.h"

#include "base/concat.h"
#include "host/errors.h"
#include "host/source_file.h"
#include "platform/error.h"
#include "tools/refract/commands.h"

namespace refract::tool {

int Report(const Result& result, std::string& messages) {
  messages += host::FormatDiagnostics(result);
  if (result.status == Status::kInvalidOptions) return kWrongUsage;
  if (result.status == Status::kUnavailable) return kDriverFailed;
  return result.ok() ? kSuccess : kRejected;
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
  } catch (const std::exception& error) {
    return fail(error, kRejected);
  }
}

}  // namespace refract::tool
