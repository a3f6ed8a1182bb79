// Keeps outputs from overwriting the user's own files. Each Refuse function throws a UsageError. An
// empty name, "-" or a device is always allowed, since writing to it replaces no file.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "host/source_file.h"
#include "refract/options.h"

namespace refract::tool {

using Paths = std::vector<std::string>;

// Refuses an output that is the same file as an input or another output, even under another name.
void RefuseToReplace(const Paths& inputs, const Paths& outputs);

// Guards an output that is not code. If the user forgets its name, as in "--diagnostics *.cl", the
// shell supplies the first source instead, and the command never sees that file as an input. So
// this refuses any path that is named like a source, a header or a golden. It also refuses an
// existing file that has the extension of one of the `sources`, unless it is an earlier report.
void RefuseSourceName(std::string_view flag, const std::string& path, const Paths& sources = {});

// Guards generated code. It refuses to replace a golden, or a file named like a source in another
// language than the target.
void RefuseWrongName(const std::string& path, Target target);

// Guards an output whose name comes straight before the inputs. In "-o *.cl", the shell makes the
// first source the output. So this refuses to replace a file that has the extension of the first
// input or of a header, unless it is the command's own earlier output.
void RefuseFirstOfPattern(const std::string& output, const Paths& inputs);

// Guards outputs that are named after the inputs. It refuses to replace a source in the folder of
// an input, such as a hand-written blur.metal beside blur.wgsl.
void RefuseSourcesBeside(const Paths& inputs, const Paths& outputs);

// A generated header replaces only an earlier one, since `blur.h` beside `blur.cl` is often a
// source.
void RefuseHandWritten(const std::string& header);

// WGSL output has the name of a source, so it too replaces only an earlier output.
void RefuseHandWrittenWgsl(const std::string& output);
// An HTML report replaces only an earlier one, whatever the file is called.
void RefuseAllButReport(const std::string& path);

// For a golden, which may be a link. It refuses one that leads to a source or a header.
void RefuseLinkToSource(const std::string& golden);

// Returns the headers that the `outputs` must not replace, even if the source does not compile.
// `report` is the output that is written even after a failed compile, such as the diagnostics file.
Paths FindHeadersAtRisk(const host::SourceFile& file, const Options& options, const Paths& outputs,
                        const std::string& report);

}  // namespace refract::tool
