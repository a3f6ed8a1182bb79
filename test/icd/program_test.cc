// Building, compiling and linking.

#include <array>

#include "application.h"
#include "child_process.h"
#include "platform/dynamic_library.h"
#include "platform/files.h"
#include "platform/process.h"
#include "support/scarce_memory.h"

namespace refract::icd {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kAnswer = "kernel void k(global int* out) { *out = 42; }";

class Programs : public DriverTest {
 protected:
  cl_program Compiled(const std::string& source) {
    cl_program program = FromSource(source);
    EXPECT_OK(
        clCompileProgram(program, 0, nullptr, nullptr, 0, nullptr, nullptr, nullptr, nullptr));
    return program;
  }

  cl_program Linked(const std::vector<cl_program>& inputs, const char* options = nullptr) {
    return Keep(Make(clLinkProgram, context, 0, nullptr, options, inputs.size(), inputs.data(),
                     nullptr, nullptr));
  }

  cl_int BuildInfo(cl_program program, cl_program_build_info name) {
    return Ask<cl_int>(clGetProgramBuildInfo, program, device, name);
  }
};

TEST_F(Programs, ALackOfMemoryIsNotABuildFailure) {
  cl_program program = FromSource(kAnswer);
  EXPECT_OK(TryBuild(program, ""));
  const ScarceMemory scarce;
  EXPECT_EQ(TryBuild(program, ""), CL_OUT_OF_HOST_MEMORY);
  EXPECT_THAT(LogOf(program), HasSubstr("out of memory"));
}

TEST_F(Programs, TakeSourceInPiecesAndOptionsInQuotes) {
  const platform::TemporaryFolder folder;
  platform::CreateFolders(folder.PathOf("my headers"));
  platform::ReplaceFile(folder.PathOf("my headers/é.h"), "#define FOUND 7\r\n");
  std::array<const char*, 2> pieces = {"#include <é.h>\nkernel void k(global int* out) {ignored",
                                       "out[0] = SUM; out[1] = sizeof(TEXT); out[2] = FOUND; }"};
  const std::array<size_t, 2> lengths = {std::string(pieces[0]).size() - 7,
                                         std::string(pieces[1]).size() + 1};
  cl_program program =
      Keep(Make(clCreateProgramWithSource, context, 2, pieces.data(), lengths.data()));
  const std::string options =
      "\t-D 'SUM=1 + 2'\n-DTEXT=\\\"ab\\ c\\\" -I \"" + folder.PathOf("my headers") + "\"";
  ASSERT_OK(TryBuild(program, options.c_str())) << LogOf(program);
  EXPECT_EQ(Ask<std::string>(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_OPTIONS),
            options);
  EXPECT_THAT(ResultsOf(program, 3), ElementsAre(3, 5, 7));
  EXPECT_EQ(TryBuild(program), CL_INVALID_OPERATION);  // It has a kernel now.
}

TEST_F(Programs, ExplainFailuresAndCanBeBuiltAgain) {
  cl_program program = FromSource("#warning careful\nkernel void k(global int* out) { *out = N; }");
  EXPECT_EQ(FailureOf(clCreateKernel, program, "k"), CL_INVALID_PROGRAM_EXECUTABLE);
  EXPECT_EQ(TryBuild(program, "-no-such-option"), CL_INVALID_BUILD_OPTIONS);
  EXPECT_EQ(TryBuild(program, "-D \"N"), CL_INVALID_BUILD_OPTIONS);
  int calls = 0;
  const auto count = [](cl_program, void* total) { ++*static_cast<int*>(total); };
  EXPECT_EQ(clBuildProgram(program, 0, nullptr, nullptr, count, &calls), CL_BUILD_PROGRAM_FAILURE);
  EXPECT_EQ(calls, 1);
  EXPECT_EQ(BuildInfo(program, CL_PROGRAM_BUILD_STATUS), CL_BUILD_ERROR);
  EXPECT_THAT(LogOf(program), HasSubstr(":2:41: error: use of undeclared identifier 'N'"));

  EXPECT_OK(TryBuild(program, "-DN=5"));
  EXPECT_THAT(LogOf(program), HasSubstr("warning: careful"));
  EXPECT_EQ(FailureOf(clCreateKernel, program, "other"), CL_INVALID_KERNEL_NAME);
  EXPECT_THAT(ResultsOf(program, 1), ElementsAre(5));
  EXPECT_EQ(Ask<size_t>(clGetProgramInfo, Build("int f() { return 1; }"), CL_PROGRAM_NUM_KERNELS),
            0U);
}

TEST_F(Programs, LinkFromReloadedObjectsAndLibrariesWithEmbeddedHeaders) {
  cl_program user =
      FromSource("#include \"a/f.h\"\nkernel void k(global int* out) { *out = f(N); }");
  const std::array headers = {FromSource("#include \"n.h\"\nint f(int);"),
                              FromSource("#define N 20"),
                              FromSource("#error the first of a name is used")};
  std::array names = {"a/f.h", "a/n.h", "a/n.h"};
  ASSERT_OK(
      clCompileProgram(user, 0, nullptr, "", 3, headers.data(), names.data(), nullptr, nullptr))
      << LogOf(user);
  cl_program library = Linked({Compiled("int g(int); int f(int x) { return g(x) + 2; }"),
                               Compiled("int g(int x) { return 2 * x; }")},
                              "-create-library");
  user = FromBinary(BinaryOf(user));
  library = FromBinary(BinaryOf(library));
  EXPECT_EQ(BuildInfo(user, CL_PROGRAM_BINARY_TYPE), CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
  EXPECT_EQ(BuildInfo(library, CL_PROGRAM_BINARY_TYPE), CL_PROGRAM_BINARY_TYPE_LIBRARY);
  cl_program whole = Linked({user, library});
  EXPECT_THAT(ResultsOf(whole, 1), ElementsAre(42));

  const auto link = [&](cl_program input, const char* options) {
    return FailureOf(clLinkProgram, context, 0, nullptr, options, 1, &input, nullptr, nullptr);
  };
  EXPECT_EQ(link(whole, ""), CL_INVALID_OPERATION);
  EXPECT_EQ(link(user, "-enable-link-options"), CL_INVALID_LINKER_OPTIONS);
  cl_int code = CL_SUCCESS;
  cl_program failed = clLinkProgram(context, 0, nullptr, "", 1, &user, nullptr, nullptr, &code);
  EXPECT_EQ(code, CL_LINK_PROGRAM_FAILURE);
  EXPECT_THAT(LogOf(Keep(failed)), HasSubstr("'f'"));
}

TEST_F(Programs, RefuseDamagedBinaries) {
  for (const std::string& good : {BinaryOf(Build(kAnswer)), BinaryOf(Compiled(kAnswer))}) {
    for (size_t at = 0; at < good.size(); at += 1 + at / 8) {
      std::string changed = good;
      changed[at] ^= 0x10;
      for (const std::string& bad : {changed, good.substr(0, at + 1 - (at + 1) / good.size())}) {
        const size_t size = bad.size();
        const auto* bytes = reinterpret_cast<const unsigned char*>(bad.data());
        cl_int status = CL_SUCCESS;
        EXPECT_EQ(FailureOf(clCreateProgramWithBinary, context, 1, &device, &size, &bytes, &status),
                  CL_INVALID_BINARY);
        EXPECT_EQ(status, CL_INVALID_BINARY) << at;
      }
    }
  }
}

// The files are kAnswer in each format, which must open for ever. They name the release 0.0.0, so
// that their compiled code is never used.
TEST_F(Programs, OpenAStoredExecutable) {
  for (const char* file : {"answer.format1.bin", "answer.format2.bin"}) {
    SCOPED_TRACE(file);
    cl_program program = FromBinary(platform::ReadFile(file));
    EXPECT_EQ(BuildInfo(program, CL_PROGRAM_BINARY_TYPE), CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
    ASSERT_OK(TryBuild(program)) << LogOf(program);
    EXPECT_THAT(ResultsOf(program, 1), ElementsAre(42));
  }
}

// The first build of release 0.1.0 wrote this file on lavapipe 22.3. Its reflection has fewer
// fields than ours, so its object must be compiled again, with the option -DSCALE=6 that it holds.
TEST_F(Programs, CompileAgainWhatAnotherBuildOfTheReleaseStored) {
  const std::string stored = platform::ReadFile("table.release-0.1.0.bin");
  cl_program program = FromBinary(stored);
  ASSERT_OK(TryBuild(program)) << LogOf(program);
  EXPECT_THAT(ResultsOf(program, 3), ElementsAre(18, 30, 42));
  EXPECT_NE(BinaryOf(program), stored);
}

TEST_F(Programs, RunBesidePocl) {
  const std::string name = "Portable Computing Language";
  if (FindPlatform(name) == nullptr) GTEST_SKIP() << "PoCL is not installed";
  Application pocl(name);
  cl_program ours = Build(kAnswer);
  EXPECT_THAT(pocl.ResultsOf(pocl.Build(kAnswer), 1), ElementsAre(42));
  EXPECT_THAT(ResultsOf(ours, 1), ElementsAre(42));
  EXPECT_EQ(FailureOf(clCreateCommandQueue, context, pocl.device, 0), CL_INVALID_DEVICE);
}

TEST(DISABLED_Child, RunsBinary) {
  Application application;
  cl_program program = application.FromBinary(
      platform::ReadFile(platform::GetEnvironmentVariable("BINARY").value()));
  ASSERT_OK(application.TryBuild(program, "-DIGNORED"));
  EXPECT_THAT(application.ResultsOf(program, 1), ElementsAre(42));
  EXPECT_EQ(FailureOf(clCreateKernel, program, "absent"), CL_INVALID_KERNEL_NAME);
}

TEST_F(Processes, ReloadAnExecutableOnAnyDeviceAndExplainRefusals) {
  const platform::TemporaryFolder folder;
  platform::ReplaceFile(folder.PathOf("binary"), BinaryOf(Build(kAnswer)));
  const std::string binary = "BINARY=" + folder.PathOf("binary");
  EXPECT_THAT(
      RunChild("RunsBinary", {binary, "REFRACT_LOG=1"}).errors,
      HasSubstr("refract: clCreateKernel: CL_INVALID_KERNEL_NAME: the program has no kernel "
                "named 'absent'\n"));
  if (!platform::RunProcess({"env", "clang-22", "--version"}, 60).succeeded()) {
    GTEST_SKIP() << "the second device, metal-cpu, needs clang-22";
  }
  EXPECT_THAT(RunChild("RunsBinary", {binary, "REFRACT_DRIVER=metal-cpu"}).errors,
              testing::Not(HasSubstr("refract:")));
}

}  // namespace
}  // namespace refract::icd
