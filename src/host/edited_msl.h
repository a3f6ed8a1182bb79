// MSL that Refract wrote, and that a person may have edited since. It is run as it is, and the JSON
// of its reflection says what arguments it takes.
#pragma once

#include <string>
#include <vector>

#include "host/source_file.h"
#include "refract/compiler.h"

namespace refract::host {

// Returns the paths to try for the file's reflection, in order. That is the path that the user
// gave, or else "blur.metal.json" and "blur.json" for "blur.metal". The list is empty unless it is
// MSL.
std::vector<std::string> ReflectionPathsOf(const SourceFile& file);

// Gives the MSL and its reflection as if Compile had just made them. With Options::validate, the
// text is checked too. Throws a UsageError if the reflection is missing or wrong.
Result LoadEditedMsl(const SourceFile& file, const Options& options);

}  // namespace refract::host
