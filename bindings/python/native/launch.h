// Runs a kernel for the Python package, with the host code of `refract run`.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bindings/common/calls.h"
#include "host/contents.h"
#include "runtime/device.h"
#include "runtime/report_buffer.h"

namespace refract::bindings {

struct Argument {
  std::string name;
  // An input in the syntax of `--arg`. If there are bytes, it is empty or describes a texture.
  std::string input;
  std::optional<std::string> bytes;
};

struct LaunchRequest {
  Unit unit;
  std::string options;
  FileReader reader;
  std::map<std::string, std::string> grid;  // As host::Grid::Set takes it.
  // Gets the compile's reply, since only its reflection says how to lay the arguments out. Also
  // gets what the device lacks, if that is why the compile failed. It throws if the compile failed.
  std::function<std::vector<Argument>(const Reply&, const std::string& lack)> supply;
};

struct LaunchResult {
  runtime::Reports reports;
  std::map<std::string, host::Contents> outputs;  // Each argument that the kernel could write.
};

LaunchResult Launch(runtime::Device& device, const LaunchRequest& request);

}  // namespace refract::bindings
