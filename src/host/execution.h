#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "host/arguments.h"
#include "host/grid.h"
#include "host/source_file.h"
#include "refract/compiler.h"
#include "runtime/device.h"
#include "runtime/program_memory.h"

namespace refract::host {

// Triangles for a vertex and a fragment shader to draw.
struct DrawCall {
  std::string vertex_entry_point;
  std::string fragment_entry_point;
  uint32_t vertices = 3;
  uint32_t instances = 1;

  // Takes "vertices" or "instances". Throws a UsageError.
  void Set(std::string_view key, std::string_view number);
};

// A draw if there is one, and otherwise a compute launch.
struct Work {
  Grid grid;
  std::optional<DrawCall> draw;
};

// The program-scope variables of one file with one set of options.
using ProgramVariables = std::shared_ptr<runtime::ProgramMemory::Variables>;

// Work that is compiled for a device, and performed once it has its arguments.
class Execution {
 public:
  // A compute launch is of the entry point that the options name, or else of the only one. The file
  // must outlive this.
  Execution(runtime::Device& device, const SourceFile& file, const Options& options, Work work);

  // The first result that failed, or else the last. The other calls need it to be ok.
  const Result& compiled() const { return stages_.back(); }
  // If it failed only because the device lacks features, this says which. Otherwise it is empty.
  const std::string& lack() const { return lack_; }

  Arguments NewArguments(const std::string& folder) const;
  // Gives what printf printed. If `variables` is null, they start anew; a later launch may go on
  // with them. A kernel's constants keep their addresses for as long as this lives.
  std::string Perform(const Arguments& arguments, ProgramVariables& variables);

 private:
  void AddStage(const SourceFile& file, const Options& options, Stage stage);
  std::string Dispatch(const Arguments& arguments, const ProgramVariables& variables);
  bool OutgrowsDescriptors(const runtime::Launch& launch) const;
  void Draw(const Arguments& arguments);

  runtime::Device& device_;
  const SourceFile& file_;
  Options options_;
  Work work_;
  std::vector<Result> stages_;
  std::string lack_;
  std::unique_ptr<runtime::Program> program_;
  std::unique_ptr<runtime::ProgramMemory> memory_;
};

}  // namespace refract::host
