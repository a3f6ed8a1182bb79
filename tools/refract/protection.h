// Keeps outputs from replacing the user's own files. Each Refuse function throws a UsageError.
// Empty names, "-" and devices replace nothing.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "host/source_file.h"
#include "refract/options.h"

namespace refract::tool {

using Paths = std::vector<std::string>;

// Refuses an output that would replace an input or another output, by whatever names.
void RefuseToReplace(const Paths& inputs, const Paths& outputs);

// For an output that is not code. If its name was forgotten, as in "--diagnostics *.cl", it is the
// first source of a pattern, which the command then never reads. So this refuses every path that is
// named like a source, a header or a golden, and a file with the extension of one of the `sources`.
void RefuseSourceName(std::string_view flag, const std::string& path, const Paths& sources = {});

// For code. It refuses to replace a golden, or a file named like another language's source.
void RefuseWrongName(const std::string& path, Target target);

// For an output whose name comes straight before the inputs. In "-o *.cl" that is the first source
// of the pattern. So this refuses a file named like the next input or like a header, unless it is
// the command's own earlier output.
void RefuseFirstOfPattern(const std::string& output, const Paths& inputs);

// For outputs that are named after the inputs. It refuses to replace a source in the folder of an
// input, such as a hand-written blur.metal beside blur.wgsl.
void RefuseSourcesBeside(const Paths& inputs, const Paths& outputs);

// A generated header replaces only an earlier one, since `blur.h` beside `blur.cl` is often a
// source.
void RefuseHandWritten(const std::string& header);

// For a golden, which may be a link. It refuses one that leads to a source or a header.
void RefuseLinkToSource(const std::string& golden);

// The headers that one of the `outputs` might be, whether or not the source compiles. `report` is
// the output that is written even if it does not.
Paths FindHeadersAtRisk(const host::SourceFile& file, const Options& options, const Paths& outputs,
                        const std::string& report);

}  // namespace refract::tool
