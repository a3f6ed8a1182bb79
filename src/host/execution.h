// This folder is the host side of `refract run` and `refract test`: it turns the user's text and
// files into arguments, compiles a source for a device, launches it and reads the results back.
// Start with Execution below, and then arguments.h.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "host/arguments.h"
#include "host/draw_call.h"
#include "host/grid.h"
#include "host/source_file.h"
#include "refract/compiler.h"
#include "runtime/device.h"
#include "runtime/program_memory.h"
#include "runtime/report_buffer.h"

namespace refract::host {

// What to execute: a draw if `draw` is set, and otherwise a compute launch over `grid`.
struct Work {
  // Returns the files that it takes shaders from, other than the one that is being run.
  std::vector<std::string> Paths() const;

  Grid grid;
  std::optional<DrawCall> draw;
  std::string path;  // The file that has the compute entry point, if it is another one.
};

// The program-scope variables of one file with one set of options.
using ProgramVariables = std::shared_ptr<runtime::ProgramMemory::Variables>;

// Compiles work for a device, and performs it once the caller has supplied the arguments.
class Execution {
 public:
  // A compute launch runs the entry point that the options name, or else the file's only compute
  // entry point. `file` must outlive this object.
  Execution(runtime::Device& device, const SourceFile& file, const Options& options, Work work);

  // The result of the first stage that failed to compile, or else of the last stage. NewArguments
  // and Perform require it to be ok.
  const Result& compiled() const { return stages_.back(); }
  // If compiling failed because the device lacks features, this names them. Otherwise it is
  // empty.
  const std::string& lack() const { return lack_; }

  Arguments NewArguments(const std::string& folder) const;
  // Runs the work and returns what it printed and reported. If `variables` is null, the
  // program-scope variables are created anew; pass them to a later launch to keep their values. A
  // kernel's constants keep their addresses for as long as this object lives.
  runtime::Reports Perform(const Arguments& arguments, ProgramVariables& variables);
  // Repeats the work that Perform did, from the same inputs, and returns each repeat's time on the
  // device in nanoseconds. None of that time is spent compiling.
  std::vector<uint64_t> Time(const Arguments& arguments);

 private:
  const SourceFile& FileAt(const std::string& path, const SourceFile* by_default);
  void AddDrawStages(const SourceFile& fragment_file);
  void AddStage(const SourceFile& file, Options options, Stage stage);
  void Dispatch(const Arguments& arguments, const ProgramVariables& variables);
  void Draw(const Arguments& arguments, decltype(runtime::Drawing::repeat) repeat = {});
  runtime::BufferRange AddReportBuffer(const Result& stage, const runtime::Launch& launch);

  runtime::Device& device_;
  std::map<std::string, SourceFile> other_files_;
  const SourceFile& file_;  // It has the compute or the vertex stage.
  Options options_;
  Work work_;
  std::vector<Result> stages_;
  std::vector<std::pair<const SourceFile*, Options>> inputs_;  // What each stage was compiled from.
  std::string lack_;
  std::unique_ptr<runtime::Program> program_;
  std::unique_ptr<runtime::ProgramMemory> memory_;
  runtime::Launch launch_;  // The latest one.
  std::deque<runtime::ReportBuffer> report_buffers_;
};

}  // namespace refract::host
