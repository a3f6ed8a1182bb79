#pragma once

#include <string>
#include <string_view>

#include "host/source_file.h"
#include "refract/compiler.h"
#include "runtime/device.h"

namespace refract::host {

// Compiles for the device's target. The entry point is the one that the options name, or else the
// file's only compute entry point. Only features that both the options and the device have are
// used.
Result CompileFor(const runtime::DeviceInfo& device, const SourceFile& file, Options options);

// If CompileFor fails only because the device lacks features, returns a message that names them.
// Otherwise returns "".
std::string ExplainMissingFeatures(const runtime::DeviceInfo& device, const SourceFile& file,
                                   Options options);

// Returns a message such as "the device 'NAME' lacks fp16, subgroups", or "" if the device has all
// the features in `needed`.
std::string DescribeLack(const runtime::DeviceInfo& device, FeatureSet needed);

// Returns a list such as "fp16, subgroups".
std::string ListFeatures(FeatureSet features);

Feature ParseFeature(std::string_view name);  // Throws a UsageError.

}  // namespace refract::host
