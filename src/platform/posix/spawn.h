// The parts of RunProcess that each system has its own way to do.
#pragma once

#include <sys/types.h>

#include <string>

#include "platform/posix/descriptor.h"

namespace refract::platform {

struct Pipe {
  Descriptor reader;
  Descriptor writer;
};

// Opens a pipe that no child of Spawn inherits unasked. `program` is for the error's message.
Pipe OpenPipe(const std::string& program);

// Starts a program with an empty standard input, and with the pipes as its standard output and
// standard error. A null pointer ends `arguments`.
pid_t Spawn(char* const* arguments, const Pipe& output, const Pipe& errors);

}  // namespace refract::platform
