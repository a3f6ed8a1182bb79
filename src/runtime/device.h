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
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include "refract/options.h"
#include "refract/pipeline.h"
#include "refract/reflection.h"
#include "runtime/buffer.h"
#include "runtime/draw_state.h"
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

// The argument for one Resource. Its kind decides which alternative is used, and a plain value is
// passed as Bytes.
using Argument = std::variant<BufferRange, Bytes, WorkgroupMemory, Texture*, Sampler>;

struct Launch {
  Extent workgroup_count = {1, 1, 1};
  Extent workgroup_size = {1, 1, 1};  // If the entry point has a fixed size, this must equal it.
  Extent global_offset = {0, 0, 0};
  uint32_t dimensions = 1;
  std::vector<Argument> arguments;  // One for each of EntryPoint::resources.
  // If a launch exceeds Limits::workgroup_count, the driver splits it and sets this in each part.
  // That works only for code that was compiled with Options::split_launches.
  Extent first_workgroup = {0, 0, 0};
  uint32_t first_vertex = 0;  // These two are for a stage of a draw.
  uint32_t first_instance = 0;
  std::optional<LaunchPart> part;  // The code must have been compiled with -cl-launch-in-parts.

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
  // Makes the pipeline for such a launch ahead of time. Of the launch, it reads only the workgroup
  // size and the arguments that are WorkgroupMemory.
  virtual void Prepare(size_t /*entry_point*/, const Launch& /*launch*/) {}
};

// One draw, as WebGPU would make it. The frames have one size and one number of samples, and keep
// what they hold where nothing is drawn.
struct Drawing {
  struct Shader {
    Program* program = nullptr;
    size_t entry_point = 0;
    std::vector<Argument> arguments;
    BufferRange printf_buffer;  // As in a Launch. Each stage has its own.

    Launch AsLaunch() const { return {.arguments = arguments, .printf_buffer = printf_buffer}; }
  };

  Shader vertex;
  Shader fragment;            // Without a program, only the depth and the stencil are drawn.
  uint32_t vertex_count = 0;  // With `indices`, this counts indices.
  uint32_t instance_count = 0;
  uint32_t first_vertex = 0;  // With `indices`, this is the position of the first index to use.
  uint32_t first_instance = 0;
  std::optional<Indices> indices;
  std::vector<VertexInput> inputs;
  std::vector<Texture*> colors;  // These are indexed by location. A null entry drops that output.
  Texture* depth = nullptr;      // It holds a depth, a stencil, or both.
  DrawState state;
  // This is for timing. If it is set, the driver makes the pipeline, and then calls this in place
  // of drawing. Each call of `draw` adds one draw, and the device must be idle before it. A driver
  // that cannot repeat a draw ignores this.
  std::function<void(const std::function<void()>& draw)> repeat;
};

struct Limits {
  Extent workgroup_count = {UINT32_MAX, UINT32_MAX, UINT32_MAX};
  Extent workgroup_size = {};
  uint32_t workgroup_invocations = 0;
  uint32_t workgroup_subgroups = UINT32_MAX;  // This applies if the code requires a subgroup size.
  size_t workgroup_memory = 0;
  // The size of each WorkgroupMemory argument is rounded up to this.
  size_t workgroup_memory_granule = 1;
  size_t buffer_size = 0;  // The most bytes in one buffer argument.
  size_t buffer_offset_alignment = 0;
  size_t allocation_size = 0;  // The most bytes in one buffer or texture.

  // These limits are in texels, along any axis.
  uint32_t texture_size_2d = 0;  // This applies to 1D textures too.
  uint32_t texture_size_3d = 0;
  uint32_t texture_size_buffer = 0;
  uint32_t texture_layers = 0;

  // These say how many resources of each kind one entry point can take.
  uint32_t buffers = 0;
  uint32_t sampled_textures = 0;
  uint32_t storage_textures = 0;
  uint32_t samplers = 0;
};

struct DeviceInfo {
  std::string name;
  Target target = Target::kSpirv;  // The kind of code that the device runs.
  // This is set if the device cannot run the version of SPIR-V that the compiler writes by default.
  std::optional<VulkanVersion> vulkan;
  FeatureSet features;
  TargetDriver driver = {.kind = TargetDriver::Kind::kOther};
  Limits limits;
  bool can_draw = false;

  bool is_cpu = false;
  bool shares_host_memory = false;  // Its memory is the host's. See Device::WrapHostMemory.
  uint32_t vendor_id = 0;           // The id that PCI or Khronos assigned, or 0.
  uint32_t compute_units = 1;       // This is 1 if the device does not report it.
  uint32_t subgroup_size = 1;
  std::vector<uint32_t> required_subgroup_sizes;  // The sizes that code can require.
  bool subgroup_size_varies = false;  // Code that requires no size may not get `subgroup_size`.
  size_t memory_size = 0;
  uint32_t timer_resolution = 1;  // The resolution of a Timestamp, in nanoseconds.
};

// A ticket stands for all the commands that were given before one call of Submit. Tickets never
// decrease.
using Ticket = uint64_t;

// Returns the time of std::chrono::steady_clock, in nanoseconds.
uint64_t HostTime();

// A time on the clock of HostTime. It is valid once the caller has seen that a later ticket is
// done.
using Timestamp = std::shared_ptr<const uint64_t>;

// Says which libraries are about to shut down as the process exits. Each value includes the ones
// before it.
enum class Shutdown : uint8_t { kNothing, kCompiler, kDriver };

class Device {
 public:
  virtual ~Device() = default;
  virtual const DeviceInfo& info() const = 0;
  // `size` is not 0.
  virtual std::unique_ptr<Buffer> CreateBuffer(size_t size) = 0;
  // Returns a buffer that uses the host's bytes in place, or null if the device cannot do that. The
  // bytes must start at a multiple of 128 and of Limits::buffer_offset_alignment. Unlike other
  // buffers, this one must outlive the commands that use it.
  virtual std::unique_ptr<Buffer> WrapHostMemory(std::span<std::byte> /*bytes*/) { return nullptr; }
  // Returns host memory that the device can copy to and from directly, which makes Buffer::Read and
  // Buffer::Write faster. It is aligned for every type. The result is null if the device has no
  // such memory.
  virtual std::shared_ptr<std::byte> AllocatePinned(size_t /*size*/) { return nullptr; }
  // Returns a buffer whose device address is also the address of as many bytes of the host's own
  // memory, which are its shadow. Nothing copies between the two unless the caller does. The result
  // is null if the device cannot do that.
  virtual std::unique_ptr<Buffer> CreateShadowedBuffer(size_t /*size*/) { return nullptr; }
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
  // Other threads can add commands while this one waits.
  virtual void Wait(Ticket /*ticket*/) {}
  // Adds a command that records the time at which all earlier commands have ended.
  virtual Timestamp RecordTime();

  // After this call, any operation that needs a library which has shut down throws a DriverError.
  // Objects that cannot be destroyed safely are leaked.
  virtual void PrepareForExit(Shutdown /*what*/) {}
};

// Which of a driver's devices to open, and how.
struct DeviceRequest {
  std::string name;       // A part of the device's name. If empty, the driver picks the fastest.
  bool validate = false;  // On Vulkan, this turns the validation layer's reports into DriverErrors.
  bool only_computes = false;  // Lets the driver give up drawing, to run kernels faster.
};

// The position of the first of `names` that the request allows.
size_t ChooseDevice(std::span<const std::string> names, const DeviceRequest& request);

}  // namespace refract::runtime
