// The one interface to everything that runs compiled code. A driver learns what that code expects
// from the public reflection alone, as an engine would.
//
// A device has one stream of commands: launches, draws, and the writes, copies and fills of its
// buffers and textures. Each sees all that the ones before it did. A driver may run a command at
// once, or hold it until a Submit or a read, so a command's failure may be thrown by a later call.
// If commands that were accepted cannot be run, the device is lost, and every later one fails.
//
// Any thread may make any call. What a device created can be destroyed while commands that use it
// are pending, but not after the device.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include "refract/options.h"
#include "refract/reflection.h"
#include "runtime/buffer.h"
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

class OutOfMemory : public DriverError {
 public:
  using DriverError::DriverError;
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
  // A driver sets this in each part of a launch that is past Limits::workgroup_count. Only code
  // compiled with Options::split_launches can be launched so.
  Extent first_workgroup = {0, 0, 0};
  BufferRange printf_buffer;  // From a PrintfBuffer, if the entry point prints.
  // ProgramMemory sets these.
  BufferRange program_data, constant_data;
  bool sets_up_program = false;
};

// Compiled code that a device has loaded. It keeps the pipelines that its launches needed.
class Program {
 public:
  virtual ~Program() = default;
  // `entry_point` is an index into Reflection::entry_points.
  virtual void Dispatch(size_t entry_point, const Launch& launch) = 0;
};

enum class Topology : uint8_t { kTriangles, kPoints };

// A list of triangles or points, drawn as WebGPU would with no culling. The frames have one size
// and one number of samples, and keep what they hold where nothing is drawn. Only a fragment shader
// with two sources blends: it gives first * second + frame * (1 - second).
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
  Topology topology = Topology::kTriangles;
};

struct Limits {
  Extent workgroup_count = {UINT32_MAX, UINT32_MAX, UINT32_MAX};
  Extent workgroup_size = {};
  uint32_t workgroup_invocations = 0;
  size_t workgroup_memory = 0;
  size_t workgroup_memory_granule = 1;  // What each argument of that kind is rounded up to.
  size_t buffer_size = 0;               // Of one argument.
  size_t buffer_offset_alignment = 0;
  size_t allocation_size = 0;  // Of one buffer or texture.

  // In texels along any axis.
  uint32_t texture_size_2d = 0;  // Holds for 1D too.
  uint32_t texture_size_3d = 0;
  uint32_t texture_size_buffer = 0;
  uint32_t texture_layers = 0;

  // How many of each one entry point can take.
  uint32_t buffers = 0;
  uint32_t sampled_textures = 0;
  uint32_t storage_textures = 0;
  uint32_t samplers = 0;
};

struct DeviceInfo {
  std::string name;
  Target target = Target::kSpirv;  // The code that it takes.
  // Set if it cannot take the SPIR-V that the compiler gives by default.
  std::optional<VulkanVersion> vulkan;
  FeatureSet features;
  TargetDriver driver = {.kind = TargetDriver::Kind::kOther};
  Limits limits;
  bool can_draw = false;

  bool is_cpu = false;
  bool shares_host_memory = false;  // Its memory is the host's. See Device::WrapHostMemory.
  uint32_t vendor_id = 0;           // PCI's or Khronos's, or 0.
  uint32_t compute_units = 1;       // 1 if the device does not tell.
  uint32_t subgroup_size = 1;
  size_t memory_size = 0;
  uint32_t timer_resolution = 1;  // Of a Timestamp, in nanoseconds.
};

// Stands for all the commands before a Submit. A later ticket is never less.
using Ticket = uint64_t;

// In nanoseconds of std::chrono::steady_clock.
uint64_t HostTime();

// A HostTime. It can be read once a later ticket has been seen to be done.
using Timestamp = std::shared_ptr<const uint64_t>;

// What is about to shut down as the process exits. Each includes the ones before it.
enum class Shutdown : uint8_t { kNothing, kCompiler, kDriver };

class Device {
 public:
  virtual ~Device() = default;
  virtual const DeviceInfo& info() const = 0;
  // `size` is not 0.
  virtual std::unique_ptr<Buffer> CreateBuffer(size_t size) = 0;
  // A buffer that is those bytes of the host's, or null if the device cannot use them in place.
  // They start at a multiple of 128 and of Limits::buffer_offset_alignment. Unlike other buffers,
  // it must outlive the commands that use it.
  virtual std::unique_ptr<Buffer> WrapHostMemory(std::span<std::byte> /*bytes*/) { return nullptr; }
  // Takes Result::code and Result::reflection, and copies what it needs of them.
  virtual std::unique_ptr<Program> CreateProgram(const std::string& code,
                                                 const Reflection& reflection) = 0;

  virtual bool Supports(const TextureDescription& description) const = 0;
  virtual std::unique_ptr<Texture> CreateTexture(const TextureDescription& description) = 0;
  // Throws Unsupported unless DeviceInfo::can_draw.
  virtual void Draw(const Drawing& drawing);

  // The defaults from here on suit a driver that runs each command at once.

  // Starts the commands so far.
  virtual Ticket Submit() { return 0; }
  virtual bool IsDone(Ticket /*ticket*/) { return true; }
  // Other threads can give commands meanwhile.
  virtual void Wait(Ticket /*ticket*/) {}
  // A command that notes when the ones before it ended.
  virtual Timestamp RecordTime();

  // From now on, what would be unsafe to ask of the libraries below throws a DriverError, and what
  // would be unsafe to destroy is leaked.
  virtual void PrepareForExit(Shutdown /*what*/) {}
};

// Which of a driver's devices to open, and how.
struct DeviceRequest {
  std::string name;       // A part of the device's name. If empty, the driver picks the fastest.
  bool validate = false;  // Vulkan: what the validation layer reports becomes a DriverError.
};

// The position of the first of `names` that the request allows.
size_t ChooseDevice(std::span<const std::string> names, const DeviceRequest& request);

}  // namespace refract::runtime
