// clGetDeviceInfo. Each function answers one group of queries, and gives nothing for the others.

#include <CL/cl_ext.h>

#include <algorithm>
#include <optional>

#include "base/opencl_capabilities.h"
#include "icd/entry.h"
#include "icd/platform.h"
#include "icd/profile.h"
#include "platform/machine.h"
#include "platform/process.h"
#include "refract/compiler.h"
#include "runtime/printf_buffer.h"

namespace refract::icd {
namespace {

using Answer = std::optional<Info>;

// Where we have no limit, or the runtime reports none, we report the minimum that OpenCL requires.
constexpr size_t kParameterBytes = 1024;
constexpr size_t kGlobalVariableBytes = size_t{64} << 10;
constexpr cl_uint kSamplers = 16;

enum class Kind : bool { kLanguageFeature, kExtension };

std::vector<std::string_view> Offered(const Device& device, Kind kind) {
  std::vector<std::string_view> names;
  for (const OpenClCapability& capability : kOpenClCapabilities) {
    if (capability.IsExtension() != (kind == Kind::kExtension)) continue;
    if (device.Offers(capability)) names.push_back(capability.name);
  }
  // Only in the embedded profile is `long` optional.
  if (kind == Kind::kExtension && !device.has_full_profile()) names.emplace_back("cles_khr_int64");
  return names;
}

Info ExtensionsWithVersions(const Device& device) {
  std::vector<cl_name_version> extensions;
  for (const std::string_view name : Offered(device, Kind::kExtension)) {
    // Its second version added the queries about acceleration.
    const cl_uint major = name == "cl_khr_integer_dot_product" ? 2 : 1;
    extensions.push_back(NameWithVersion(name, CL_MAKE_VERSION(major, 0, 0)));
  }
  return List<cl_name_version>(extensions);
}

// Vulkan does not report a GPU's clock frequency. Programs multiply by it to rank devices, or
// divide by it, so we give a typical value rather than 0.
cl_uint Megahertz(const Device& device) {
  constexpr uint32_t kTypical = 1000;
  return device.info().is_cpu ? platform::ProcessorMegahertz().value_or(kTypical) : kTypical;
}

Answer Identity(const Device& device, cl_device_info name) {
  switch (name) {
    case CL_DEVICE_NAME:
      return Text(device.info().name);
    case CL_DEVICE_TYPE:
      return Value<cl_device_type>(device.type());
    // A program that sees a GPU maker's name or id assumes that maker's own driver, and may use
    // extensions such as inline PTX. Libraries also choose their tuning by it, so a user can set
    // it.
    case CL_DEVICE_VENDOR:
      return Text(platform::GetEnvironmentVariable("REFRACT_VENDOR").value_or("Refract"));
    case CL_DEVICE_VENDOR_ID:
      return Value<cl_uint>(0);
    case CL_DEVICE_PLATFORM:
      return HandleValue(ThePlatform());
    case CL_DEVICE_PROFILE:
      return Text(device.has_full_profile() ? "FULL_PROFILE" : "EMBEDDED_PROFILE");
    case CL_DEVICE_VERSION:
      return Text(VersionText());
    case CL_DEVICE_NUMERIC_VERSION:
      return Value<cl_version>(CL_MAKE_VERSION(3, 0, 0));
    case CL_DRIVER_VERSION:
      return Text(Version());
    case CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED:
      // This value means that no conformance run has been submitted.
      return Text("v0000-01-01-00");
    case CL_DEVICE_REFERENCE_COUNT:
      return Value<cl_uint>(1);
    case CL_DEVICE_AVAILABLE:
    case CL_DEVICE_ENDIAN_LITTLE:
      return Value<cl_bool>(CL_TRUE);
    default:
      return std::nullopt;
  }
}

Answer Language(const Device& device, cl_device_info name) {
  constexpr cl_device_atomic_capabilities kAtomics =
      CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_ORDER_ACQ_REL |
      CL_DEVICE_ATOMIC_ORDER_SEQ_CST | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP |
      CL_DEVICE_ATOMIC_SCOPE_DEVICE | CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES;
  const auto version = [](cl_uint major, cl_uint minor) {
    return NameWithVersion("OpenCL C", CL_MAKE_VERSION(major, minor, 0));
  };
  switch (name) {
    case CL_DEVICE_COMPILER_AVAILABLE:
    case CL_DEVICE_LINKER_AVAILABLE:
    case CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT:
    case CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT:
      return Value<cl_bool>(CL_TRUE);
    case CL_DEVICE_OPENCL_C_VERSION:
      return Text("OpenCL C 1.2 Refract");
    case CL_DEVICE_OPENCL_C_ALL_VERSIONS:
      return List<cl_name_version>({version(1, 0), version(1, 1), version(1, 2), version(3, 0)});
    case CL_DEVICE_OPENCL_C_FEATURES:
      return NamesWithVersion(Offered(device, Kind::kLanguageFeature), CL_MAKE_VERSION(3, 0, 0));
    case CL_DEVICE_EXTENSIONS:
      return NamesAsText(Offered(device, Kind::kExtension));
    case CL_DEVICE_EXTENSIONS_WITH_VERSION:
      return ExtensionsWithVersions(device);
    case CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES:
    case CL_DEVICE_ATOMIC_FENCE_CAPABILITIES:
      return Value<cl_bitfield>(kAtomics);
    case CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE:
    case CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE:
      return Value<size_t>(kGlobalVariableBytes);
    case CL_DEVICE_PRINTF_BUFFER_SIZE:
      return Value<size_t>(runtime::PrintfBuffer::kDefaultSize);
    default:
      return std::nullopt;
  }
}

Answer Arithmetic(const Device& device, cl_device_info name) {
  const cl_device_fp_config basic =
      CL_FP_ROUND_TO_NEAREST | (device.Has(Feature::kFloatControls) ? CL_FP_INF_NAN : 0);
  // Only conversions can ask for another rounding mode, and they support every mode.
  const cl_device_fp_config doubles =
      basic | CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF | CL_FP_FMA | CL_FP_DENORM;
  switch (name) {
    case CL_DEVICE_HALF_FP_CONFIG:
      return Value<cl_device_fp_config>(device.Has(Feature::kFp16) ? basic : 0);
    case CL_DEVICE_SINGLE_FP_CONFIG:
      return Value<cl_device_fp_config>(basic | CL_FP_FMA | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT);
    case CL_DEVICE_DOUBLE_FP_CONFIG:
      return Value<cl_device_fp_config>(device.Has(Feature::kFp64) ? doubles : 0);
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR:
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT:
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_INT:
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG:
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT:
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR:
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT:
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT:
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG:
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT:
      return Value<cl_uint>(1);
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF:
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF:
      return Value<cl_uint>(device.Has(Feature::kFp16));
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE:
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE:
      return Value<cl_uint>(device.Has(Feature::kFp64));
    default:
      return std::nullopt;
  }
}

// Neither extension is a part of the device: we build their functions from other instructions.
Answer ArithmeticExtensions(const Device& device, cl_device_info name) {
  // These are the queries of cl_ext_float_atomics, which older headers lack.
  constexpr cl_device_info kSingleAtomics = 0x4231, kDoubleAtomics = 0x4232, kHalfAtomics = 0x4233;
  constexpr cl_bitfield kAddMinAndMax = 0b110;
  constexpr cl_bitfield kInGlobalAndLocalMemory = kAddMinAndMax | kAddMinAndMax << 16;
  switch (name) {
    case kSingleAtomics:
      return Value<cl_bitfield>(kInGlobalAndLocalMemory);
    case kDoubleAtomics:
      return Value<cl_bitfield>(device.Has(Feature::kFp64) && device.Has(Feature::kInt64Atomics)
                                    ? kInGlobalAndLocalMemory
                                    : 0);
    case kHalfAtomics:
      return Value<cl_bitfield>(0);
    case CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR:
      return Value<cl_bitfield>(CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR |
                                CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR);
    case CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR:
    case CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED_KHR:
      return Value<cl_device_integer_dot_product_acceleration_properties_khr>({});
    default:
      return std::nullopt;
  }
}

size_t MostSubgroups(const Device& device) {
  if (!device.Has(Feature::kSubgroups)) return 0;
  const std::vector<uint32_t>& sizes = device.info().required_subgroup_sizes;
  const size_t smallest = sizes.empty() ? device.info().subgroup_size : sizes.front();
  return device.limits().workgroup_invocations / smallest;
}

Answer Execution(const Device& device, cl_device_info name) {
  const runtime::Limits& limits = device.limits();
  switch (name) {
    case CL_DEVICE_MAX_COMPUTE_UNITS:
      return Value<cl_uint>(device.info().compute_units);
    case CL_DEVICE_MAX_CLOCK_FREQUENCY:
      return Value<cl_uint>(Megahertz(device));
    case CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS:
      return Value<cl_uint>(3);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
      return List<size_t>({limits.workgroup_size.begin(), limits.workgroup_size.end()});
    case CL_DEVICE_MAX_WORK_GROUP_SIZE:
      return Value<size_t>(limits.workgroup_invocations);
    case CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
      return Value<size_t>(device.info().subgroup_size);
    case CL_DEVICE_MAX_PARAMETER_SIZE:
      return Value<size_t>(kParameterBytes);
    case CL_DEVICE_EXECUTION_CAPABILITIES:
      return Value<cl_bitfield>(CL_EXEC_KERNEL);
    case CL_DEVICE_QUEUE_ON_HOST_PROPERTIES:
      return Value<cl_bitfield>(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE);
    case CL_DEVICE_PROFILING_TIMER_RESOLUTION:
      return Value<size_t>(device.info().timer_resolution);
    case CL_DEVICE_MAX_NUM_SUB_GROUPS:
      return Value<cl_uint>(MostSubgroups(device));
    case CL_DEVICE_SUB_GROUP_SIZES_INTEL: {
      const std::vector<uint32_t>& sizes = device.info().required_subgroup_sizes;
      return List<size_t>({sizes.begin(), sizes.end()});
    }
    case CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT:
    case CL_DEVICE_PREFERRED_INTEROP_USER_SYNC:
      return Value<cl_bool>(CL_TRUE);
    default:
      return std::nullopt;
  }
}

Answer Memory(const Device& device, cl_device_info name) {
  const runtime::Limits& limits = device.limits();
  switch (name) {
    case CL_DEVICE_ADDRESS_BITS:
      return Value<cl_uint>(64);
    case CL_DEVICE_GLOBAL_MEM_SIZE:
      return Value<cl_ulong>(device.info().memory_size);
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
      return Value<cl_ulong>(device.LargestAllocation());
    case CL_DEVICE_MEM_BASE_ADDR_ALIGN:
      return Value<cl_uint>(device.BufferAlignment() * 8);
    case CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE:
      return Value<cl_uint>(sizeof(cl_long16));
    case CL_DEVICE_HOST_UNIFIED_MEMORY:
      return Value<cl_bool>(device.info().shares_host_memory);
    case CL_DEVICE_SVM_CAPABILITIES:
      return Value<cl_bitfield>(
          device.has_shared_virtual_memory() ? CL_DEVICE_SVM_COARSE_GRAIN_BUFFER : 0);
    case CL_DEVICE_ERROR_CORRECTION_SUPPORT:
      return Value<cl_bool>(CL_FALSE);
    // No target describes its caches.
    case CL_DEVICE_GLOBAL_MEM_CACHE_TYPE:
      return Value<cl_device_mem_cache_type>(CL_NONE);
    case CL_DEVICE_GLOBAL_MEM_CACHE_SIZE:
      return Value<cl_ulong>(0);
    case CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE:
      return Value<cl_uint>(0);
    case CL_DEVICE_MAX_CONSTANT_ARGS:
      return Value<cl_uint>(std::min(limits.buffers, kConstantArguments));
    case CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE:
      return Value<cl_ulong>(std::min(limits.buffer_size, device.LargestAllocation()));
    case CL_DEVICE_LOCAL_MEM_SIZE:
      return Value<cl_ulong>(limits.workgroup_memory);
    case CL_DEVICE_LOCAL_MEM_TYPE:
      return Value<cl_device_local_mem_type>(device.info().is_cpu ? CL_GLOBAL : CL_LOCAL);
    case CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT:
    case CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT:
    case CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT:
      return Value<cl_uint>(0);  // Zero means the natural alignment.
    default:
      return std::nullopt;
  }
}

Answer Images(const Device& device, cl_device_info name) {
  const bool images = device.Has(Feature::kImages);
  const runtime::Limits limits = images ? device.limits() : runtime::Limits();
  switch (name) {
    case CL_DEVICE_IMAGE_SUPPORT:
      return Value<cl_bool>(images);
    case CL_DEVICE_IMAGE2D_MAX_WIDTH:
    case CL_DEVICE_IMAGE2D_MAX_HEIGHT:
      return Value<size_t>(limits.texture_size_2d);
    case CL_DEVICE_IMAGE3D_MAX_WIDTH:
    case CL_DEVICE_IMAGE3D_MAX_HEIGHT:
    case CL_DEVICE_IMAGE3D_MAX_DEPTH:
      return Value<size_t>(limits.texture_size_3d);
    case CL_DEVICE_IMAGE_MAX_ARRAY_SIZE:
      return Value<size_t>(limits.texture_layers);
    case CL_DEVICE_IMAGE_MAX_BUFFER_SIZE:
      return Value<size_t>(limits.texture_size_buffer);
    case CL_DEVICE_MAX_READ_IMAGE_ARGS:
      return Value<cl_uint>(std::min(limits.sampled_textures, kReadImages));
    case CL_DEVICE_MAX_WRITE_IMAGE_ARGS:
      return Value<cl_uint>(std::min(limits.storage_textures, kWriteImages));
    case CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS:
      return Value<cl_uint>(
          device.has_read_write_images() ? std::min(limits.storage_textures, kWriteImages) : 0);
    // A 2D image over a buffer is a copy, so it needs no alignment beyond one pixel.
    case CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT:
    case CL_DEVICE_IMAGE_PITCH_ALIGNMENT:
      return Value<cl_uint>(images);
    case CL_DEVICE_MAX_SAMPLERS:
      return Value<cl_uint>(images ? kSamplers : 0);
    default:
      return std::nullopt;
  }
}

// The optional features that we lack all answer with zeros or with nothing.
Answer Absent(const Device&, cl_device_info name) {
  switch (name) {
    case CL_DEVICE_MAX_ON_DEVICE_EVENTS:
    case CL_DEVICE_MAX_ON_DEVICE_QUEUES:
    case CL_DEVICE_MAX_PIPE_ARGS:
    case CL_DEVICE_PARTITION_MAX_SUB_DEVICES:
    case CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS:
    case CL_DEVICE_PIPE_MAX_PACKET_SIZE:
    case CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE:
    case CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE:
      return Value<cl_uint>(0);
    case CL_DEVICE_PIPE_SUPPORT:
    case CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS:
      return Value<cl_bool>(CL_FALSE);
    case CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES:
    case CL_DEVICE_PARTITION_AFFINITY_DOMAIN:
    case CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES:
      return Value<cl_bitfield>(0);
    case CL_DEVICE_PARENT_DEVICE:
      return Value<void*>(nullptr);
    case CL_DEVICE_PARTITION_PROPERTIES:
    case CL_DEVICE_PARTITION_TYPE:
      return Value<cl_device_partition_property>(0);
    case CL_DEVICE_BUILT_IN_KERNELS:
    case CL_DEVICE_IL_VERSION:
      return Text("");
    case CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION:
    case CL_DEVICE_ILS_WITH_VERSION:
      return Info();
    default:
      return std::nullopt;
  }
}

Info GetDeviceInfo(const Ref<Device>& device, cl_device_info name) {
  for (const auto group :
       {Identity, Language, Arithmetic, ArithmeticExtensions, Execution, Memory, Images, Absent}) {
    if (Answer answer = group(*device, name)) return *std::move(answer);
  }
  UnknownQuery(name);
}

}  // namespace

void AddDeviceInfoCalls(cl_icd_dispatch& table) { REFRACT_ENTRY(GetDeviceInfo); }

}  // namespace refract::icd
