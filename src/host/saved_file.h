// Writes contents in the form that a file's name promises, so that "@FILE" reads them back.
#pragma once

#include <string>

#include "host/contents.h"

namespace refract::host {

// A picture for .png, an array for .npy, a table for .csv and .tsv, and otherwise the raw bytes.
// Throws a UsageError if that form cannot hold the contents.
std::string EncodeForFile(const Contents& contents, const std::string& path);

}  // namespace refract::host
