// Finds a source's headers whether or not the source compiles, so that we can refuse to overwrite a
// header with an output file.
#pragma once

#include <string>
#include <vector>

#include "host/source_file.h"
#include "refract/options.h"

namespace refract::host {

// Returns every file that an #include names literally, in the source or in its headers, in any
// folder of the search path. Lines that an #if excludes, and lines after an error, count too.
std::vector<std::string> FindNamedHeaders(const SourceFile& file, const Options& options);

// Returns the headers that the compiler actually reads, which includes those named by a macro. This
// parses the source.
std::vector<std::string> FindReadHeaders(const SourceFile& file, Options options);

}  // namespace refract::host
