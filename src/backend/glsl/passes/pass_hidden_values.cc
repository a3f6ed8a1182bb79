#include "backend/glsl/passes/pass_hidden_values.h"

#include <map>
#include <utility>
#include <vector>

#include "backend/glsl/layout.h"
#include "backend/glsl/passes/choose_version.h"
#include "backend/glsl/passes/combine_samplers.h"
#include "base/concat.h"
#include "base/numbers.h"
#include "ir/rewrite.h"

namespace refract::glsl {
namespace {

using ir::Role;

constexpr ir::OpSet kOfDraws = {Op::kInstanceIndex, Op::kBaseInstance, Op::kBaseVertex};
constexpr ir::OpSet kOfTextures = {Op::kTextureLevels, Op::kTextureSamples};

// The block's members, each of which is one u32.
class Block {
 public:
  Block(ir::Module& module, ir::EntryPoint& entry) : module_(module), entry_(entry) {}

  bool empty() const { return members_.empty(); }

  // Gives the argument a place, and returns the number of its member.
  uint32_t Add(ir::Argument& argument, std::string_view name) {
    const auto offset = static_cast<uint32_t>(sizeof(uint32_t) * members_.size());
    members_.push_back({module_.names.Intern(name), ir::kU32, offset});
    argument.slot = {.kind = Slot::Kind::kBlock, .offset = offset};
    return static_cast<uint32_t>(members_.size() - 1);
  }

  // Returns the member that the instruction needs, which is added the first time.
  uint32_t MemberFor(const ir::Function& function, InstId inst) {
    const Op op = function.op(inst);
    ir::Argument argument = {.role =
                                 op == Op::kBaseVertex ? Role::kFirstVertex : Role::kFirstInstance};
    std::string name = op == Op::kBaseVertex ? "first_vertex" : "first_instance";
    if (kOfTextures.Has(op)) {
      const GlobalId texture = HandleOf(function, inst, ir::kTexture);
      const bool is_levels = op == Op::kTextureLevels;
      argument = {.role = is_levels ? Role::kTextureLevels : Role::kTextureSamples,
                  .resource = FindArgument(entry_, texture).value()};
      name = Concat(module_.names[module_[texture].name], is_levels ? "_levels" : "_samples");
    }
    const auto [member, is_new] = numbers_.try_emplace({*argument.role, argument.resource});
    if (is_new) {
      member->second = Add(argument, name);
      AddHiddenArgument(entry_, argument);
    }
    return member->second;
  }

  GlobalId Declare() {
    const auto size = static_cast<uint32_t>(sizeof(uint32_t) * members_.size());
    const TypeId type = module_.types.DeclareStruct(module_.names.InternOwn("HiddenValues"));
    module_.types.DefineStruct(type, members_, RoundUp(size, kRowBytes), kRowBytes);
    entry_.blocks.push_back({type, {.kind = Slot::Kind::kBlock}});
    return module_.AddGlobal(
        {.name = module_.names.InternOwn("hidden"),
         .type = module_.types.Pointer(Space::kUniform, type, ir::Access::kRead)});
  }

 private:
  ir::Module& module_;
  ir::EntryPoint& entry_;
  std::vector<ir::Member> members_;
  std::map<std::pair<Role, uint32_t>, uint32_t> numbers_;  // By role and resource.
};

}  // namespace

void PassHiddenValues(ir::Module& module, const Options& options) {
  if (module.entry_points.empty()) return;
  ir::EntryPoint& entry = module.entry_points.front();
  ir::Function& main = module[entry.function];
  const ir::OpSet ops =
      VersionOf(module, options) == GlslVersion::k450 ? kOfDraws : kOfDraws | kOfTextures;

  Block block(module, entry);
  for (const InstId parameter : main.parameters) {
    ir::Argument& argument = entry.arguments[FindArgument(entry, parameter).value()];
    block.Add(argument, module.names[main.name_of(parameter)]);
    argument.value = {};
  }
  ir::ForEach(module, ops, [&](Builder& b, InstId inst) { block.MemberFor(b.function(), inst); });
  if (block.empty()) return;

  const GlobalId hidden = block.Declare();
  Builder start(module, main);
  start.MoveToStart(ir::Function::body());
  uint32_t member = 0;
  for (const InstId parameter : std::exchange(main.parameters, {})) {
    main.Replace(parameter, start.Load(start.AccessElement(hidden, member++)));
  }
  ir::ForEach(module, ops, [&](Builder& b, InstId inst) {
    ir::Function& function = b.function();
    const Value pointer = b.AccessElement(hidden, block.MemberFor(function, inst));
    if (function.op(inst) != Op::kInstanceIndex)
      return function.Rewrite(inst, Op::kLoad, {pointer});
    function.Rewrite(inst, Op::kAdd, {b.Emit(Op::kInstanceIndex), b.Load(pointer)});
  });
}

}  // namespace refract::glsl
