// The functions that we write as MSL text, because IR cannot express them. The others are built by
// passes/add_polyfills.cc.

#include <string>
#include <string_view>

#include "backend/msl/dialect.h"

namespace refract::msl {

// Defines a fence that works in every MSL version. Before 3.2 it is a barrier, so every invocation
// must reach it. It leaves out textures, because PrintTextureStore fences each write itself.
std::string_view Dialect::PortableFence() {
  return Helper("void", "rf_fence", R"(() {
  constexpr mem_flags memory = mem_flags::mem_device | mem_flags::mem_threadgroup;
#if __METAL_VERSION__ >= 320
  atomic_thread_fence(memory, memory_order_seq_cst, thread_scope_threadgroup);
#else
  simdgroup_barrier(memory);
#endif
})");
}

// A texture in an argument buffer is const, so fence() cannot be called on it. This helper calls it
// on a copy, which has the same effect.
std::string_view Dialect::FenceOfCopy(ir::TypeId texture) {
  const std::string_view type = NameOf(texture);
  const std::string name =
      Concat("rf_fence_", type.substr(0, type.find('<')), '_', NameOf(types()[texture].element));
  return Helper("void", name, '(', type, " image) {\n  image.fence();\n}");
}

// C++ cannot copy a volatile struct, so this helper copies it a word at a time. It uses sizeof,
// because only Metal's compiler knows the size of a struct that holds bools. Names that are
// declared before a use of the struct's name start with rf_, so that they cannot hide it.
std::string_view Dialect::VolatileCopy(ir::InstId load_or_store) {
  const bool loads = function().op(load_or_store) == ir::Op::kLoad;
  const ir::Type pointer = TypeInfo(operand(load_or_store, 0));
  const bool has_words = types()[pointer.element].alignment >= 4 &&
                         !Has(function()[load_or_store].flags, ir::Flags::kUnaligned);
  const std::string_view word = has_words ? "uint" : "uchar";
  const std::string_view type = NameOf(pointer.element);
  const std::string_view space = SpaceName(pointer.space);
  const std::string name = Concat(loads ? "rf_load_" : "rf_store_",
                                  space.substr(space.rfind(' ') + 1), '_', word, "s_", type);
  const std::string start =
      Concat(") {\n  typedef ", word, " __attribute__((may_alias)) rf_word;\n");
  constexpr std::string_view kLoop =
      "  for (uint i = 0; i < sizeof(value) / sizeof(rf_word); i++) {\n    ";
  constexpr std::string_view kOwnWord = "((thread rf_word*)&value)[i]";
  if (loads) {
    return Helper(type, name, "(const volatile ", space, ' ', type, "* rf_from", start, "  ", type,
                  " value;\n", kLoop, kOwnWord, " = ((const volatile ", space,
                  " rf_word*)rf_from)[i];\n  }\n  return value;\n}");
  }
  return Helper("void", name, "(volatile ", space, ' ', type, "* rf_to, ", type, " value", start,
                kLoop, "((volatile ", space, " rf_word*)rf_to)[i] = ", kOwnWord, ";\n  }\n}");
}

}  // namespace refract::msl
