// Lets `refract run` take its launch from the directives in the source.
#pragma once

#include "host/source_file.h"
#include "tools/refract/commands.h"

namespace refract::tool {

// If the command gives no argument, this fills it in from the file's first launch that suits it.
// The command's own flags win. In any other case it returns the command as it is.
RunCommand WithFileLaunch(const RunCommand& command, const host::SourceFile& file);

}  // namespace refract::tool
