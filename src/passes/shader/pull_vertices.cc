#include "passes/shader/pull_vertices.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <vector>

#include "base/concat.h"
#include "ir/ops/formula.h"
#include "ir/rewrite.h"
#include "passes/shader/vertex_formats.h"

namespace refract::passes {
namespace {

constexpr uint32_t kWordSize = 4;

// Where the input at one location comes from.
struct Attribute {
  uint32_t first_word() const { return offset / kWordSize; }
  uint32_t word_count() const { return std::max(format->size() / kWordSize, 1U); }

  size_t buffer;  // An index into Options::vertex_buffers.
  const VertexFormat* format;
  uint32_t offset;
};

// These are WebGPU's rules, apart from its limits. They keep each lane within one word.
const VertexFormat& RequireValid(const VertexBuffer& buffer, const VertexAttribute& attribute) {
  const auto refuse = [&](const auto&... cause) {
    Refuse(DiagnosticCode::kInvalidOptions, {}, "the vertex attribute for location ",
           attribute.location, ' ', cause...);
  };
  const VertexFormat* format = FindVertexFormat(attribute.format);
  if (format == nullptr) {
    Refuse(DiagnosticCode::kInvalidOptions, {}, '\'', attribute.format,
           "' is not one of WebGPU's vertex formats, such as float32x3 or unorm8x4");
  }
  if (const uint32_t alignment = std::min(format->size(), kWordSize);
      attribute.offset % alignment != 0) {
    refuse("needs an offset that is a multiple of ", alignment, ", not ", attribute.offset);
  }
  if (const uint64_t end = uint64_t{attribute.offset} + format->size();
      buffer.stride != 0 && end > buffer.stride) {
    refuse("ends at byte ", end, ", past its buffer's stride of ", buffer.stride);
  }
  return *format;
}

std::map<uint32_t, Attribute> AttributesByLocation(std::span<const VertexBuffer> buffers) {
  std::map<uint32_t, Attribute> attributes;
  for (size_t index = 0; index < buffers.size(); ++index) {
    const VertexBuffer& buffer = buffers[index];
    if (buffer.stride % kWordSize != 0) {
      Refuse(DiagnosticCode::kInvalidOptions, {},
             "a vertex buffer's stride must be a multiple of 4, not ", buffer.stride);
    }
    for (const VertexAttribute& given : buffer.attributes) {
      const Attribute attribute = {index, &RequireValid(buffer, given), given.offset};
      if (attributes.emplace(given.location, attribute).second) continue;
      Refuse(DiagnosticCode::kInvalidOptions, {}, "two vertex attributes are for location ",
             given.location);
    }
  }
  return attributes;
}

// Makes a value of the input's type. Missing lanes come from (0, 0, 0, 1), and extra ones go.
Value Assemble(Builder& builder, ir::TypeId type, const ir::ValueList& given) {
  const ir::TypeId scalar = builder.types().ScalarOf(type);
  return ir::Formula(builder).Build(type, [&](uint32_t lane) {
    return lane < given.size() ? builder.Convert(scalar, given[lane])
                               : builder.module().Number(scalar, lane == 3 ? 1 : 0);
  });
}

class Puller {
 public:
  Puller(ir::Module& module, const Options& options)
      : module_(module),
        buffers_(options.vertex_buffers),
        checks_bounds_(options.safety.check_bounds),
        attributes_(AttributesByLocation(buffers_)),
        variables_(buffers_.size()) {}

  void Rewrite(ir::Function& function) {
    ir::ForEach(module_, function, {Op::kLoad}, [&](Builder& builder, ir::InstId load) {
      const ir::GlobalId id = function.operand(load, 0).global();
      if (!id || module_.types[module_[id].type].space != ir::Space::kInput) return;
      const Value value = Pull(builder, module_[id]);
      function.SetName(value.inst(), function.name_of(load));
      function.Replace(load, value);
    });
  }

 private:
  const Attribute& AttributeFor(const ir::Global& input) const {
    const auto found = attributes_.find(input.varying.location);
    if (found == attributes_.end()) {
      Refuse(DiagnosticCode::kInvalidBinding, input.span,
             "no vertex buffer has an attribute for location ", input.varying.location);
    }
    const VertexFormat& format = *found->second.format;
    const ir::TypeId scalar = module_.types.ScalarOf(module_.types.Pointee(input.type));
    if ((scalar == ir::kF16 ? ir::kF32 : scalar) != format.scalar()) {
      Refuse(DiagnosticCode::kInvalidBinding, input.span, "the vertex format ", format.name,
             " does not hold the kind of number that '", module_.names[input.name], "' needs");
    }
    return found->second;
  }

  // A name with a dot cannot clash with a name in the source.
  ir::GlobalId VariableFor(size_t buffer, Span span) {
    if (variables_[buffer]) return variables_[buffer];
    const ir::TypeId words = module_.types.RuntimeArray(ir::kU32);
    return variables_[buffer] = module_.AddGlobal(
               {.name = module_.names.InternOwn(Concat("vertex_buffer.", buffer)),
                .span = span,
                .type = module_.types.Pointer(ir::Space::kStorage, words, ir::Access::kRead),
                .binding = buffers_[buffer].binding});
  }

  Value Pull(Builder& builder, const ir::Global& input) {
    const Attribute& attribute = AttributeFor(input);
    const ir::TypeId type = module_.types.Pointee(input.type);
    const Value variable = VariableFor(attribute.buffer, input.span);
    const auto read = [&] { return Assemble(builder, type, Read(builder, attribute, variable)); };
    if (!checks_bounds_) return read();
    return builder.IfElse(IsInside(builder, attribute, variable), type, read,
                          [&] { return Assemble(builder, type, {}); });
  }

  uint32_t WordsInStride(const Attribute& attribute) const {
    return buffers_[attribute.buffer].stride / kWordSize;
  }

  Value Index(Builder& builder, const Attribute& attribute) const {
    return builder.Emit(buffers_[attribute.buffer].per_instance ? Op::kInstanceIndex
                                                                : Op::kVertexIndex);
  }

  // We divide the length by the stride, because multiplying the index by it could overflow.
  Value IsInside(Builder& builder, const Attribute& attribute, Value variable) const {
    const Value length = builder.Emit(Op::kArrayLength, {variable});
    const Value end = builder.U32(attribute.first_word() + attribute.word_count());
    const Value holds_first = builder.Emit(Op::kGe, {length, end});
    const uint32_t stride = WordsInStride(attribute);
    if (stride == 0) return holds_first;
    Value last = builder.Emit(Op::kSub, {length, end});
    if (stride > 1) last = builder.Emit(Op::kDiv, {last, builder.U32(stride)});
    return builder.Emit(Op::kAnd,
                        {holds_first, builder.Emit(Op::kLe, {Index(builder, attribute), last})});
  }

  ir::ValueList Read(Builder& builder, const Attribute& attribute, Value variable) const {
    const uint32_t stride = WordsInStride(attribute);
    Value start = stride == 0 ? Value() : Index(builder, attribute);
    if (stride > 1) start = builder.Emit(Op::kMul, {start, builder.U32(stride)});
    std::vector<Value> words;
    for (uint32_t word = 0; word < attribute.word_count(); ++word) {
      const uint32_t offset = attribute.first_word() + word;
      Value place = builder.U32(offset);
      if (start) place = offset == 0 ? start : builder.Emit(Op::kAdd, {start, place});
      words.push_back(builder.Load(builder.Emit(Op::kAccess, {variable, place})));
    }
    return DecodeAttribute(builder, *attribute.format, words, attribute.offset % kWordSize);
  }

  ir::Module& module_;
  std::span<const VertexBuffer> buffers_;
  bool checks_bounds_;
  std::map<uint32_t, Attribute> attributes_;
  std::vector<ir::GlobalId> variables_;  // For each buffer, once an input has needed it.
};

}  // namespace

void PullVertices(ir::Module& module, const Options& options) {
  if (options.vertex_buffers.empty()) return;
  Puller puller(module, options);
  for (const ir::EntryPoint& entry : module.entry_points) {
    if (entry.stage == Stage::kVertex) puller.Rewrite(module[entry.function]);
  }
  ir::Prune(module);
}

}  // namespace refract::passes
