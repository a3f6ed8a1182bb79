#pragma once

#include <string>
#include <string_view>

#include "host/source_file.h"
#include "refract/compiler.h"
#include "runtime/device.h"

namespace refract::host {

// Compiles for the device's target. The entry point is the one that the options name, or else the
// file's only compute entry point. Only features that both the options and the device have are
// used. MSL is not compiled, but loaded with its reflection. With Options::keep_overrides, the
// overrides' values are in the reflection and not in the code.
Result CompileFor(const runtime::DeviceInfo& device, const SourceFile& file, Options options);

// Returns the features that `options` allow, but whose absence made CompileFor fail. There are none
// if the first error has another cause. Later errors may be mere consequences of the first.
FeatureSet MissingFeatures(const Result& result, const Options& options);

// Returns a message such as "the device 'NAME' lacks fp16, subgroups", or "" if the device has all
// the features in `needed`.
std::string DescribeLack(const runtime::DeviceInfo& device, FeatureSet needed);

// Returns a list such as "fp16, subgroups".
std::string ListFeatures(FeatureSet features);

Feature ParseFeature(std::string_view name);  // Throws a UsageError.

}  // namespace refract::host
