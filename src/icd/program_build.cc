// clBuildProgram, clCompileProgram and clLinkProgram. Each does its work before it returns, and
// then calls any callback.

#include "icd/compiler.h"
#include "icd/context.h"
#include "icd/entry.h"
#include "icd/options.h"
#include "icd/platform.h"
#include "icd/program.h"

namespace refract::icd {
namespace {

using Notify = void(CL_CALLBACK*)(cl_program, void*);

// The arguments that all three calls have.
struct Request {
  Request(cl_uint device_count, const cl_device_id* devices, const char* given_options,
          Notify function, void* data)
      : options(given_options != nullptr ? given_options : ""), notify(function), user_data(data) {
    CheckDevices(device_count, devices);
    CheckCallback(function, data);
  }

  const char* options;
  Notify notify;
  void* user_data;
};

// Gives the call's error, if it failed after it began.
std::optional<Error> Build(const Ref<Program>& program, const Request& request, cl_int failure,
                           cl_int bad_options,
                           const std::function<Binary(std::string&)>& translate) {
  std::optional<Error> error;
  try {
    program->Build(request.options, translate);
  } catch (const BuildFailure& refusal) {
    error.emplace(ErrorCodeFor(refusal.status, failure, bad_options), refusal.what());
  } catch (const runtime::DriverError& refusal) {
    error.emplace(failure, refusal.what());
  }
  if (request.notify != nullptr) request.notify(HandleOf(program), request.user_data);
  return error;
}

void BuildProgram(const Ref<Program>& program, cl_uint device_count, const cl_device_id* devices,
                  const char* options, Notify notify, void* user_data) {
  const Request request(device_count, devices, options, notify, user_data);
  const std::shared_ptr<const Binary>& given = program->given_binary();
  Require(program->source() || given, CL_INVALID_OPERATION, "the program was made by linking");
  const auto translate = [&](std::string& log) {
    if (!given) {
      return BuildSource(
          {*program->source(), SplitAndAddOptions(request.options, CL_INVALID_BUILD_OPTIONS)}, log);
    }
    CheckOptions(SplitOptions(request.options, CL_INVALID_BUILD_OPTIONS), log);
    return given->code ? *given
                       : LinkObjects({&given->object, 1}, CL_PROGRAM_BINARY_TYPE_EXECUTABLE, log);
  };
  const auto error =
      Build(program, request, CL_BUILD_PROGRAM_FAILURE, CL_INVALID_BUILD_OPTIONS, translate);
  if (error) Fail(error->code(), error->what());
}

const std::string& SourceOf(const Program& program) {
  Require(program.source().has_value(), CL_INVALID_OPERATION, "a program has no source");
  return *program.source();
}

void CompileProgram(const Ref<Program>& program, cl_uint device_count, const cl_device_id* devices,
                    const char* options, cl_uint header_count, const cl_program* headers,
                    const char** names, Notify notify, void* user_data) {
  const Request request(device_count, devices, options, notify, user_data);
  Require((header_count == 0) == (headers == nullptr) && (header_count == 0) == (names == nullptr),
          CL_INVALID_VALUE, "the lists of headers and their length disagree");
  SourceUnit unit = {.text = SourceOf(*program)};
  for (cl_uint index = 0; index < header_count; ++index) {
    Require(names[index] != nullptr, CL_INVALID_VALUE, "the name of header ", index, " is null");
    unit.headers.emplace_back(names[index], SourceOf(*Lookup<Program>(headers[index])));
  }
  const auto translate = [&](std::string& log) {
    unit.options = SplitAndAddOptions(request.options, CL_INVALID_COMPILER_OPTIONS);
    return CompileSource(unit, log);
  };
  const auto error =
      Build(program, request, CL_COMPILE_PROGRAM_FAILURE, CL_INVALID_COMPILER_OPTIONS, translate);
  if (error) Fail(error->code(), error->what());
}

std::vector<std::string> ObjectsOf(std::span<const cl_program> inputs) {
  std::vector<std::string> objects;
  for (cl_program input : inputs) {
    const Program::State state = Lookup<Program>(input)->state();
    Require(state.status != CL_BUILD_IN_PROGRESS &&
                (state.binary->type == CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT ||
                 state.binary->type == CL_PROGRAM_BINARY_TYPE_LIBRARY),
            CL_INVALID_OPERATION, "input ", objects.size(), " is not a compiled object or library");
    objects.push_back(state.binary->object);
  }
  return objects;
}

void* LinkProgram(const Ref<Context>& context, cl_uint device_count, const cl_device_id* devices,
                  const char* options, cl_uint input_count, const cl_program* inputs, Notify notify,
                  void* user_data) {
  const Request request(device_count, devices, options, notify, user_data);
  Require(input_count != 0 && inputs != nullptr, CL_INVALID_VALUE, "there is nothing to link");
  const cl_program_binary_type type = ParseLinkOptions(request.options);
  const std::vector<std::string> objects = ObjectsOf({inputs, input_count});
  const auto program = std::make_shared<Program>(context, std::nullopt, nullptr);
  cl_program handle = Publish(program);  // The callback may use it.
  const auto error = Build(program, request, CL_LINK_PROGRAM_FAILURE, CL_LINK_PROGRAM_FAILURE,
                           [&](std::string& log) { return LinkObjects(objects, type, log); });
  // The application needs the program to read its log.
  if (error) throw Error(error->code(), error->what(), handle);
  return handle;
}

}  // namespace

void AddProgramBuildCalls(cl_icd_dispatch& table) {
  REFRACT_ENTRY(BuildProgram);
  REFRACT_ENTRY(CompileProgram);
  REFRACT_ENTRY(LinkProgram);
}

}  // namespace refract::icd
