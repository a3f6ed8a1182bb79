// The one interface to everything that runs compiled code. A driver learns what that code expects
// from the public reflection alone, as an engine would.
//
// Every call finishes its work before it returns. A device and what it created are for one thread
// at a time, and the device must outlive the rest.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include "refract/options.h"
#include "refract/reflection.h"
#include "runtime/texture.h"

namespace refract::runtime {

// The driver is missing, or a call to it failed. The message names the call, the error's symbolic
// name and any build log.
class DriverError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The code or the launch needs a feature or a capacity that this device lacks.
class Unsupported : public DriverError {
 public:
  using DriverError::DriverError;
};

using Bytes = std::vector<std::byte>;

// Memory on the device. Its first contents are undefined.
class Buffer {
 public:
  virtual ~Buffer() = default;
  virtual void Write(size_t offset, std::span<const std::byte> bytes) = 0;
  virtual void Read(size_t offset, std::span<std::byte> bytes) = 0;
};

struct BufferRange {
  Buffer* buffer = nullptr;  // One of the same device's, or OpenCL's null pointer.
  size_t offset = 0;         // A multiple of Limits::buffer_offset_alignment.
  size_t size = 0;
  friend bool operator==(BufferRange, BufferRange) = default;
};

struct WorkgroupMemory {
  size_t size = 0;
};

// What a Resource is given, by its kind. A value is given as Bytes.
using Argument = std::variant<BufferRange, Bytes, WorkgroupMemory, Texture*, Sampler>;

struct Launch {
  Extent workgroup_count = {1, 1, 1};
  Extent workgroup_size = {1, 1, 1};  // The entry point's own, if it has one.
  Extent global_offset = {0, 0, 0};
  uint32_t dimensions = 1;
  std::vector<Argument> arguments;  // One for each of EntryPoint::resources.
};

// Compiled code that a device has loaded. It keeps the pipelines that its launches needed.
class Program {
 public:
  virtual ~Program() = default;
  // `entry_point` is an index into Reflection::entry_points.
  virtual void Dispatch(size_t entry_point, const Launch& launch) = 0;
};

// A list of triangles, drawn as WebGPU would with no culling. The frames have one size and one
// number of samples, and keep what they hold where nothing is drawn. Only a fragment shader with
// two sources blends: it gives first * second + frame * (1 - second).
struct Drawing {
  struct Shader {
    Program* program = nullptr;
    size_t entry_point = 0;
    std::vector<Argument> arguments;
  };
  struct VertexInput {
    uint32_t location = 0;
    ScalarType scalar = ScalarType::kF32;
    uint32_t lanes = 1;
    uint32_t stride = 0;
    BufferRange values;
  };

  Shader vertex;
  Shader fragment;
  uint32_t vertex_count = 0;
  uint32_t instance_count = 0;
  std::vector<VertexInput> inputs;
  std::vector<Texture*> colors;  // By location. Null where the output is dropped.
  Texture* depth = nullptr;
  bool depth_test = true;  // With a depth frame, only nearer fragments are drawn.
};

struct Limits {
  Extent workgroup_count = {UINT32_MAX, UINT32_MAX, UINT32_MAX};
  Extent workgroup_size = {};
  uint32_t workgroup_invocations = 0;
  size_t workgroup_memory = 0;
  size_t buffer_size = 0;  // Of one argument.
  size_t buffer_offset_alignment = 0;
};

struct DeviceInfo {
  std::string name;
  Target target = Target::kSpirv;  // The code that it takes.
  FeatureSet features;
  Limits limits;
  bool can_draw = false;
};

class Device {
 public:
  virtual ~Device() = default;
  virtual const DeviceInfo& info() const = 0;
  // `size` is not 0.
  virtual std::unique_ptr<Buffer> CreateBuffer(size_t size) = 0;
  // Takes Result::code and Result::reflection, and copies what it needs of them.
  virtual std::unique_ptr<Program> CreateProgram(const std::string& code,
                                                 const Reflection& reflection) = 0;

  // These throw Unsupported unless a driver overrides them.
  virtual std::unique_ptr<Texture> CreateTexture(const TextureDescription& description);
  virtual void Draw(const Drawing& drawing);
};

// Which of a driver's devices to open, and how.
struct DeviceRequest {
  std::string name;       // A part of the device's name. If empty, the driver picks the fastest.
  bool validate = false;  // Vulkan: what the validation layer reports becomes a DriverError.
};

// The position of the first of `names` that the request allows.
size_t ChooseDevice(std::span<const std::string> names, const DeviceRequest& request);

}  // namespace refract::runtime
