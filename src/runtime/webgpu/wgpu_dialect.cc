#include "runtime/webgpu/wgpu_dialect.h"

#include <string_view>

#include "base/ascii.h"
#include "base/concat.h"

namespace refract::runtime::webgpu {
namespace {

struct Extension {
  std::string_view keyword;
  std::string_view name;
  Enum feature = 0;  // 0 if wgpu lacks it.
  bool is_known_by_name = false;
};

constexpr Extension kExtensions[] = {
    {"enable", "f16", kShaderF16, true},
    {"enable", "clip_distances", kClipDistances, true},
    {"enable", "dual_source_blending", kDualSourceBlending, true},
    {"enable", "subgroups", kSubgroups},
    {"enable", "primitive_index", kPrimitiveIndex},
    {"enable", "subgroup_size_control"},
    {"enable", "atomic_vec2u_min_max"},
    {"requires", "immediate_address_space", kPushConstants},
    {"requires", "subgroup_id", kSubgroups},
    {"requires", "uniform_buffer_standard_layout"},
};

void ReplaceAll(std::string& code, std::string_view from, std::string_view to) {
  for (size_t at = 0; (at = code.find(from, at)) != std::string::npos; at += to.size()) {
    code.replace(at, from.size(), to);
  }
}

bool HasWord(std::string_view code, std::string_view word) {
  for (size_t at = 0; (at = code.find(word, at + 1)) != std::string_view::npos;) {
    if (!IsWordCharacter(code[at - 1]) && !IsWordCharacter(code[at + word.size()])) return true;
  }
  return false;
}

}  // namespace

std::string AdaptToWgpu(const Context& context, std::string code) {
  const auto lack = [&](std::string_view name) {
    return Unsupported(Concat("wgpu on '", context.info().name, "' lacks ", name));
  };
  for (const auto& [keyword, name, feature, is_known_by_name] : kExtensions) {
    const std::string line = Concat('\n', keyword, ' ', name, ';');
    if (code.find(line) == std::string::npos) continue;
    if (!context.Has(feature)) throw lack(name);
    if (!is_known_by_name) ReplaceAll(code, line, "\n");
  }
  if (HasWord(code, "texture_external")) throw lack("texture_external");
  if (HasWord(code, "subgroupElect")) {
    code += "fn subgroupElect() -> bool { return subgroupExclusiveAdd(1u) == 0u; }\n";
  }
  ReplaceAll(code, "var<immediate>", "var<push_constant>");
  return code;
}

}  // namespace refract::runtime::webgpu
