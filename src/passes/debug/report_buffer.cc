#include "passes/debug/report_buffer.h"

#include <algorithm>

#include "base/concat.h"
#include "base/diagnostics.h"
#include "base/printf_format.h"
#include "ir/analysis.h"
#include "passes/debug/helpers.h"
#include "passes/debug/value_text.h"

namespace refract::passes::debug {
namespace {

// The stages of a draw are compiled apart and have a buffer each, so they must choose different
// bindings. We count down from the last that WebGPU allows, which a shader is unlikely to use.
Binding FreeBinding(const ir::Module& module) {
  constexpr uint32_t kLastBinding = 999;
  const bool is_fragment = module.entry_points.front().stage == Stage::kFragment;
  Binding place = {.binding = kLastBinding - (is_fragment ? 1 : 0)};
  const auto is_there = [&](GlobalId id) { return module[id].binding == place; };
  while (place.binding > 1 && std::ranges::any_of(module.globals, is_there)) place.binding -= 2;
  return place;
}

GlobalId DeclareBuffer(ir::Module& module, bool is_for_kernels) {
  ir::Global global = {.name = module.names.InternOwn("printf_buffer")};
  if (!is_for_kernels) {
    const TypeId words = module.types.RuntimeArray(module.types.Atomic(ir::kU32));
    global.type = module.types.Pointer(Space::kStorage, words);
    global.binding = FreeBinding(module);
    return module.AddGlobal(global);
  }
  for (const GlobalId id : module.globals) {
    if (RoleOf(module, id) == ir::Role::kPrintfBuffer) return id;
  }
  global.type = module.types.Pointer(Space::kStorage, ir::kU32);
  return AddHiddenVariable(module, global, {.role = ir::Role::kPrintfBuffer});
}

Value IdentifyInvocation(Builder& builder, const ir::EntryPoint& entry) {
  if (entry.is_kernel) return builder.Emit(Op::kOffsetGlobalId);
  if (entry.stage == Stage::kCompute) return builder.Emit(Op::kGlobalId);
  const TypeId triple = builder.types().Vector(ir::kU32, 3);
  if (entry.stage == Stage::kVertex) {
    return builder.Construct(
        triple, {builder.Emit(Op::kVertexIndex), builder.Emit(Op::kInstanceIndex), builder.U32(0)});
  }
  const Value position = builder.Emit(Op::kFragmentPosition);
  const auto axis = [&](uint32_t lane) {
    return builder.Convert(ir::kU32, builder.Extract(position, lane));
  };
  return builder.Construct(triple, {axis(0), axis(1), builder.U32(0)});
}

}  // namespace

ReportBuffer::ReportBuffer(ir::Module& module, SourceSet& sources)
    : module_(module),
      sources_(sources),
      is_for_kernels_(module.entry_points.front().is_kernel),
      buffer_(DeclareBuffer(module, is_for_kernels_)),
      invocation_(AddPrivate(module, "invocation", module.types.Vector(ir::kU32, 3))) {}

Value ReportBuffer::PointerTo(Builder& builder, Value word) {
  return builder.Emit(is_for_kernels_ ? Op::kOffset : Op::kAccess, {buffer_, word});
}

Value ReportBuffer::Read(Builder& builder, uint32_t word) {
  const Value pointer = PointerTo(builder, builder.U32(word));
  return builder.Emit(is_for_kernels_ ? Op::kLoad : Op::kAtomicLoad, {pointer});
}

void ReportBuffer::Write(Builder& builder, Value word, Value value) {
  builder.Emit(is_for_kernels_ ? Op::kStore : Op::kAtomicStore, {PointerTo(builder, word), value});
}

Value ReportBuffer::Atomic(Builder& builder, Op op, Value word, Values operands) {
  ValueList all = {PointerTo(builder, word)};
  all.insert(all.end(), operands.begin(), operands.end());
  return builder.Emit(op, all);
}

uint32_t ReportBuffer::AddFormat(const std::string& format) {
  std::vector<std::string>& strings = module_.interface.strings;
  const auto [entry, is_new] = formats_.try_emplace(format, static_cast<uint32_t>(strings.size()));
  if (is_new) strings.push_back(format);
  return entry->second;
}

Value ReportBuffer::AddName(std::string_view name) {
  return module_.U32(AddFormat(std::string(name)) + 1);
}

Value ReportBuffer::AddMessage(Span span, std::string_view message, Severity severity) {
  // The file's name and the source's line must stay plain text, but the message must not be
  // escaped. So it replaces a mark afterwards.
  const std::string mark(1, '\0');
  Diagnostics diagnostics(sources_);
  diagnostics.Error(span, mark);
  Diagnostic diagnostic = diagnostics.Take().front();
  diagnostic.severity = severity;
  diagnostic.message = mark;
  std::string format = EscapeForPrintf(Format(diagnostic));
  return AddName(format.replace(format.find(mark), mark.size(), message));
}

void ReportBuffer::BeginEntryPoint(Builder& builder, const ir::EntryPoint& entry) {
  builder.Store(invocation_, IdentifyInvocation(builder, entry));
}

void ReportBuffer::Finish(uint32_t first_record, Target target) {
  const uint32_t size = (first_record - kPrintfHeaderWords) * uint32_t{sizeof(uint32_t)};
  if (is_for_kernels_) {
    module_.interface.variables.at(buffer_).size = size;
    return;
  }
  const std::vector<ir::CallGraph::Uses> uses = ir::CallGraph(module_).OfEntryPoints();
  for (size_t index = 0; index < uses.size(); ++index) {
    if (!std::binary_search(uses[index].globals.begin(), uses[index].globals.end(), buffer_)) {
      continue;
    }
    ir::EntryPoint& entry = module_.entry_points[index];
    if (entry.stage == Stage::kVertex && target == Target::kWgsl) {
      Refuse(module_[entry.function].span,
             Concat('\'', module_.names[entry.name],
                    "' cannot print or report faults, because a vertex shader in WGSL cannot "
                    "write to a buffer"));
    }
    AddHiddenArgument(entry, {.value = buffer_, .role = ir::Role::kPrintfBuffer, .size = size});
  }
}

}  // namespace refract::passes::debug
