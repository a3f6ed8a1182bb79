// Finds a source's headers whether or not it compiles, so that no output replaces one.
#pragma once

#include <string>
#include <vector>

#include "host/source_file.h"
#include "refract/options.h"

namespace refract::host {

// Every file that an #include spells out, here or in those files, in any of the places that are
// searched. It counts the lines that an #if leaves out, and those after an error.
std::vector<std::string> FindNamedHeaders(const SourceFile& file, const Options& options);

// The headers that the compiler reads, so also those that macros name. It costs a parse.
std::vector<std::string> FindReadHeaders(const SourceFile& file, Options options);

}  // namespace refract::host
