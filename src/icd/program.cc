#include "icd/program.h"

#include <cstring>
#include <utility>

#include "base/encoding.h"
#include "icd/compiler.h"
#include "icd/context.h"
#include "icd/entry.h"
#include "icd/exit.h"
#include "icd/platform.h"

namespace refract::icd {
namespace {

Ref<Program> CreateProgramWithSource(const Ref<Context>& context, cl_uint count,
                                     const char** strings, const size_t* lengths) {
  Require(count != 0 && strings != nullptr, CL_INVALID_VALUE, "there is no source");
  std::string source;
  for (cl_uint index = 0; index < count; ++index) {
    const char* piece = strings[index];
    Require(piece != nullptr, CL_INVALID_VALUE, "string ", index, " of the source is null");
    const bool terminated = lengths == nullptr || lengths[index] == 0;
    // Each string may have been read from a separate file.
    source += WithoutMarkOrTerminator({piece, terminated ? std::strlen(piece) : lengths[index]});
  }
  return std::make_shared<Program>(context, std::move(source), nullptr);
}

Binary OpenBinary(const unsigned char* bytes, size_t length) {
  Require(bytes != nullptr && length != 0, CL_INVALID_VALUE, "the binary is null or empty");
  Binary binary =
      Decode({reinterpret_cast<const char*>(bytes), length}, TheDevice()->Fingerprint());
  if (binary.type == CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT) CheckObject(binary.object);
  return binary;
}

Ref<Program> CreateProgramWithBinary(const Ref<Context>& context, cl_uint count,
                                     const cl_device_id* devices, const size_t* lengths,
                                     const unsigned char** binaries, cl_int* statuses) {
  Require(count != 0 && lengths != nullptr && binaries != nullptr, CL_INVALID_VALUE,
          "there is no binary");
  CheckDevices(count, devices);
  std::shared_ptr<const Binary> binary;
  for (cl_uint index = 0; index < count; ++index) {
    try {
      binary = std::make_shared<Binary>(OpenBinary(binaries[index], lengths[index]));
      if (statuses != nullptr) statuses[index] = CL_SUCCESS;
    } catch (const Error& error) {
      if (statuses != nullptr) statuses[index] = error.code();
      throw;
    }
  }
  return std::make_shared<Program>(context, std::nullopt, std::move(binary));
}

std::string BinaryOf(const Program& program) {
  const std::shared_ptr<const Binary> binary = program.state().binary;
  if (binary->type == CL_PROGRAM_BINARY_TYPE_NONE) return {};
  return Encode(*binary, TheDevice()->Fingerprint());
}

std::string KernelNames(const Program& program) {
  const std::shared_ptr<Executable> executable = program.RequireExecutable();
  std::string names;
  for (const EntryPoint& kernel : executable->reflection().entry_points) {
    Append(names, names.empty() ? "" : ";", kernel.name);
  }
  return names;
}

Info DescribeProgram(const Program& program, cl_program_info name) {
  switch (name) {
    case CL_PROGRAM_REFERENCE_COUNT:
      return Value<cl_uint>(program.reference_count());
    case CL_PROGRAM_CONTEXT:
      return HandleValue(program.context());
    case CL_PROGRAM_NUM_DEVICES:
      return Value<cl_uint>(1);
    case CL_PROGRAM_DEVICES:
      return HandleValue(TheDevice());
    case CL_PROGRAM_SOURCE:
      return Text(program.source().value_or(""));
    case CL_PROGRAM_IL:
      return {};
    case CL_PROGRAM_BINARY_SIZES:
      return Value<size_t>(BinaryOf(program).size());
    case CL_PROGRAM_NUM_KERNELS:
      return Value<size_t>(program.RequireExecutable()->reflection().entry_points.size());
    case CL_PROGRAM_KERNEL_NAMES:
      return Text(KernelNames(program));
    case CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT:
    case CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT:
      return Value<cl_bool>(CL_FALSE);
    default:
      UnknownQuery(name);
  }
}

void GetProgramInfo(const Ref<Program>& program, cl_program_info name, size_t capacity, void* value,
                    size_t* size) {
  if (name != CL_PROGRAM_BINARIES) {
    return Deliver(DescribeProgram(*program, name), capacity, value, size);
  }
  // Unlike other queries, this one reads param_value, which holds pointers to the application's
  // buffers.
  char* target =
      value != nullptr && capacity >= sizeof target ? *static_cast<char**>(value) : nullptr;
  Deliver(Value<char*>(target), capacity, value, size);
  if (target != nullptr) BinaryOf(*program).copy(target, std::string::npos);
}

Info GetProgramBuildInfo(const Ref<Program>& program, const Ref<Device>&,
                         cl_program_build_info name) {
  const Program::State state = program->state();
  switch (name) {
    case CL_PROGRAM_BUILD_STATUS:
      return Value<cl_build_status>(state.status);
    case CL_PROGRAM_BUILD_OPTIONS:
      return Text(state.options);
    case CL_PROGRAM_BUILD_LOG:
      return Text(state.log);
    case CL_PROGRAM_BINARY_TYPE:
      return Value<cl_program_binary_type>(state.binary->type);
    case CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE:
      return Value<size_t>(state.executable ? state.executable->SizeOfGlobalVariables() : 0);
    default:
      UnknownQuery(name);
  }
}

}  // namespace

Program::Program(Ref<Context> context, std::optional<std::string> source,
                 std::shared_ptr<const Binary> given_binary)
    : ContextObject(std::move(context)),
      source_(std::move(source)),
      given_binary_(std::move(given_binary)) {
  if (given_binary_) state_.binary = given_binary_;
}

Program::State Program::state() const {
  const std::lock_guard lock(mutex_);
  return state_;
}

void Program::Build(const char* options, const std::function<Binary(std::string&)>& translate) {
  RequireCompiler();
  State next = {.status = CL_BUILD_IN_PROGRESS, .options = options};
  if (given_binary_) next.binary = given_binary_;
  const auto publish = [&](cl_build_status status) {
    const std::lock_guard lock(mutex_);
    state_ = next;
    state_.status = status;
  };
  {
    const std::lock_guard lock(mutex_);
    Require(kernel_count_ == 0, CL_INVALID_OPERATION, "the program has kernels");
    Require(state_.status != CL_BUILD_IN_PROGRESS, CL_INVALID_OPERATION, "it is being built");
    publish(CL_BUILD_IN_PROGRESS);
  }
  try {
    const auto binary = std::make_shared<const Binary>(translate(next.log));
    if (binary->code) next.executable = std::make_shared<Executable>(binary);
    next.binary = binary;
  } catch (const std::exception& exception) {
    next.log = exception.what();
    publish(CL_BUILD_ERROR);
    NoteBuild();
    throw;
  }
  publish(CL_BUILD_SUCCESS);
  NoteBuild();
}

std::shared_ptr<Executable> Program::RequireExecutable() const {
  const std::lock_guard lock(mutex_);
  Require(state_.executable != nullptr, CL_INVALID_PROGRAM_EXECUTABLE,
          "the program has not been built into an executable");
  return state_.executable;
}

std::shared_ptr<Executable> Program::AttachKernel() {
  const std::lock_guard lock(mutex_);
  std::shared_ptr<Executable> executable = RequireExecutable();
  ++kernel_count_;
  return executable;
}

void Program::DetachKernel() {
  const std::lock_guard lock(mutex_);
  --kernel_count_;
}

void AddProgramCalls(cl_icd_dispatch& table) {
  REFRACT_ENTRY(CreateProgramWithSource);
  REFRACT_ENTRY(CreateProgramWithBinary);
  REFRACT_ENTRY_AS(RetainProgram, Retain<Program>);
  REFRACT_ENTRY_AS(ReleaseProgram, Release<Program>);
  REFRACT_ENTRY(GetProgramInfo);
  REFRACT_ENTRY(GetProgramBuildInfo);
}

}  // namespace refract::icd
