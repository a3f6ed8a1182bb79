#pragma once

#include <string>

#include "host/source_file.h"
#include "refract/options.h"
#include "runtime/device.h"
#include "runtime/trap.h"

namespace refract::host {

// Formats a trap as an error, at the line of `file` that it comes from if that can be found. The
// device ran what CompileFor makes of the file with these options.
std::string DescribeTrap(const runtime::Trapped& trap, const runtime::DeviceInfo& device,
                         const SourceFile& file, Options options);

}  // namespace refract::host
