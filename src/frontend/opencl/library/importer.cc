#include "frontend/opencl/library/importer.h"

#include <algorithm>

#include "base/error.h"
#include "base/id.h"
#include "base/source_set.h"
#include "ir/text/text.h"

namespace refract::opencl_library {
namespace {

// Copies a function between modules. The library uses only scalars, vectors and local variables.
class FunctionCopier {
 public:
  FunctionCopier(const ir::Module& from, ir::Module& to,
                 const IdMap<ir::FunctionId, ir::FunctionId>& callees, Span span)
      : from_(from), to_(to), callees_(callees), span_(span) {}

  ir::FunctionId Copy(const ir::Function& source) {
    const ir::FunctionId id =
        to_.AddFunction(from_.names[source.name], CopyType(source.result_type));
    ir::Function& copy = to_[id];
    copy.span = span_;
    for (const ir::InstId parameter : source.parameters) {
      const Name name = CopyName(source.name_of(parameter));
      insts_[parameter] = copy.AddParameter(CopyType(source[parameter].type), name, span_);
    }
    blocks_[ir::Function::body()] = ir::Function::body();
    for (const ir::InstId inst : source.AllInsts()) CopyInst(source, inst, copy);
    return id;
  }

 private:
  void CopyInst(const ir::Function& source, ir::InstId inst, ir::Function& copy) {
    const ir::Inst record = source[inst];
    const ir::ValueList operands = CopyValues(source.operands(inst));
    const ir::InstId id =
        copy.Create(record.op, CopyType(record.type), operands, record.flags, span_);
    copy.SetName(id, CopyName(source.name_of(inst)));
    copy.Place(id, blocks_[source.parent(inst)]);
    insts_[inst] = id;

    ir::BlockId previous;
    for (const ir::BlockId block : source.blocks(inst)) {
      previous = copy.AddBlock(id, previous);
      copy.SetLabels(previous, CopyValues(source.labels(block)), source[block].is_default);
      blocks_[block] = previous;
    }
  }

  Name CopyName(Name name) { return name ? to_.names.Intern(from_.names[name]) : Name(); }

  ir::TypeId CopyType(ir::TypeId id) {
    const ir::Type type = from_.types[id];
    if (type.is_pointer())
      return to_.types.Pointer(type.space, CopyType(type.element), type.access);
    if (type.is_vector()) return to_.types.Vector(type.element, type.count);
    REFRACT_CHECK(type.is_scalar() || id == ir::kVoid);
    return id;
  }

  ir::Value CopyValue(ir::Value value) {
    if (value.inst()) return insts_[value.inst()];
    if (value.function()) return callees_.Get(value.function());
    REFRACT_CHECK(from_.IsKnown(value));
    const ir::Constant constant = from_.constants[value.constant()];
    const ir::TypeId type = CopyType(constant.type);
    if (constant.kind == ir::ConstantKind::kScalar) return to_.Bits(type, constant.bits);
    return to_.Composite(type, CopyValues(from_.constants.Operands(value.constant())));
  }

  ir::ValueList CopyValues(ir::ValueList values) {
    for (ir::Value& value : values) value = CopyValue(value);
    return values;
  }

  const ir::Module& from_;
  ir::Module& to_;
  const IdMap<ir::FunctionId, ir::FunctionId>& callees_;
  Span span_;
  IdMap<ir::InstId, ir::InstId> insts_;
  IdMap<ir::BlockId, ir::BlockId> blocks_;
};

}  // namespace

ir::FunctionId Importer::Import(std::string_view name, Span span) {
  const size_t index = IndexOf(name);
  if (index == archive_.size()) return {};
  if (imported_[index]) return imported_[index];

  std::vector<size_t> order;
  Collect(index, order);
  SourceFile file;
  for (const size_t needed : order) file.text += archive_[needed].text;
  const ir::Module parsed = ir::Parse(file);

  IdMap<ir::FunctionId, ir::FunctionId> copies;
  for (const ir::FunctionId id : parsed.functions) {
    ir::FunctionId& copy = imported_[IndexOf(parsed.names[parsed[id].name])];
    if (!copy) copy = FunctionCopier(parsed, module_, copies, span).Copy(parsed[id]);
    copies[id] = copy;
  }
  return imported_[index];
}

bool Importer::HasImported(ir::FunctionId function) const {
  return std::ranges::find(imported_, function) != imported_.end();
}

size_t Importer::IndexOf(std::string_view name) const {
  const auto found = std::ranges::lower_bound(archive_, name, {}, &ArchivedFunction::name);
  return found != archive_.end() && found->name == name ? found - archive_.begin()
                                                        : archive_.size();
}

void Importer::Collect(size_t index, std::vector<size_t>& order) const {
  if (std::ranges::find(order, index) != order.end()) return;
  for (std::string_view callees = archive_[index].callees; !callees.empty();) {
    const size_t length = callees.find(' ');
    Collect(IndexOf(callees.substr(0, length)), order);
    callees.remove_prefix(length + 1);
  }
  order.push_back(index);
}

}  // namespace refract::opencl_library
