// Encodes contents in the format that a file's extension implies, so that "@FILE" reads them back.
#pragma once

#include <string>

#include "host/contents.h"

namespace refract::host {

// Returns a picture for .png, an array for .npy, a table for .csv and .tsv, and otherwise the raw
// bytes. Throws a UsageError if the format cannot hold the contents.
std::string EncodeForFile(const Contents& contents, const std::string& path);

}  // namespace refract::host
