#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/source_set.h"
#include "ir/builder.h"
#include "refract/diagnostic.h"

namespace refract::passes::debug {

// Printf's buffer as the added code sees it, and the strings that its records refer to.
class ReportBuffer {
 public:
  ReportBuffer(ir::Module& module, SourceSet& sources);

  ir::Module& module() const { return module_; }
  bool is_for_kernels() const { return is_for_kernels_; }

  // Read is for a word that only the host writes, and Write for one that only the host reads.
  Value Read(Builder& builder, uint32_t word);
  void Write(Builder& builder, Value word, Value value);
  Value Atomic(Builder& builder, Op op, Value word, Values operands = {});

  // Returns the index of a printf format.
  uint32_t AddFormat(const std::string& format);
  // These return the number by which a fault refers to the string. `message` is a printf format,
  // and is shown as a diagnostic at `span`.
  Value AddName(std::string_view name);
  Value AddMessage(Span span, std::string_view message, Severity severity = Severity::kError);
  Location Locate(Span span) { return sources_.Locate(span); }

  // Returns the three numbers that identify the invocation to a user, as a vector.
  Value Invocation(Builder& builder) { return builder.Load(invocation_); }
  void BeginEntryPoint(Builder& builder, const ir::EntryPoint& entry);

  // Gives the buffer to the entry points that reach it. Its records start at `first_record`.
  void Finish(uint32_t first_record, Target target);

 private:
  Value PointerTo(Builder& builder, Value word);

  ir::Module& module_;
  SourceSet& sources_;
  bool is_for_kernels_;
  GlobalId buffer_;
  Value invocation_;
  std::map<std::string, uint32_t> formats_;
};

}  // namespace refract::passes::debug
