#pragma once

#include <string>
#include <string_view>

#include "host/source_file.h"
#include "refract/compiler.h"
#include "runtime/device.h"

namespace refract::host {

// Compiles the entry point that the options name, or else the file's only compute one, to what the
// device takes. Of the features in the options it uses those that the device has.
Result CompileFor(const runtime::DeviceInfo& device, const SourceFile& file, Options options);

// If CompileFor fails only because the device lacks features, this says which. Otherwise it is
// empty.
std::string ExplainMissingFeatures(const runtime::DeviceInfo& device, const SourceFile& file,
                                   Options options);

// "DEVICE lacks fp16, subgroups", or empty if it has all that is needed.
std::string DescribeLack(const runtime::DeviceInfo& device, FeatureSet needed);

// "fp16, subgroups"
std::string ListFeatures(FeatureSet features);

Feature ParseFeature(std::string_view name);  // Throws a UsageError.

}  // namespace refract::host
