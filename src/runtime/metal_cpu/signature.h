// Finds the kernel, vertex and fragment functions of MSL text, and reads from their attributes what
// each takes and returns.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "refract/reflection.h"
#include "runtime/metal_cpu/kernel_side/abi.h"
#include "runtime/metal_cpu/text_editor.h"

namespace refract::runtime::metal_cpu {

// In `[[color(1)]]`, the name is "color" and the argument is "1".
struct Attribute {
  std::string name;
  std::string argument;
};

// One input or output of a vertex or a fragment function, other than a resource. A struct counts as
// its members.
struct Varying {
  std::string name;
  std::string path;  // From the parameter or the result, such as ".light.color". It may be empty.
  std::vector<Attribute> attributes;
  abi::ValueType type{};  // Only the C++ compiler knows this, so CpuProgram fills it in.

  // Null if it has no attribute of that name.
  const Attribute* Find(std::string_view attribute) const;
  // The attribute's argument. Throws Unsupported if that is not written as a number.
  std::optional<uint32_t> NumberOf(std::string_view attribute) const;
  // The attribute that says what it is, such as "position" or "color". It is empty for a value that
  // only passes from the vertex function to the fragment function.
  std::string_view Meaning() const;
};

struct Parameter {
  std::string name;
  size_t position = 0;           // Of the name, in the text.
  std::string attribute;         // Such as "buffer" or "thread_position_in_grid".
  std::optional<uint32_t> slot;  // Every resource has one.
  uint32_t slot_count = 1;       // An array of textures or samplers has one for each element.
  // If it has no attribute, it holds these of Function::inputs.
  size_t first_input = 0;
  size_t input_count = 0;
};

struct Function {
  Stage stage = Stage::kCompute;
  std::string name;  // As a host asks for it.
  std::string qualified_name;
  size_t body = 0;  // The position of its opening brace.
  std::optional<uint32_t> max_threads;
  bool early_fragment_tests = false;
  std::vector<Parameter> parameters;
  std::vector<Varying> inputs;
  std::vector<Varying> outputs;
};

// Throws Unsupported for a parameter that the driver cannot supply.
std::vector<Function> ReadFunctions(const TextEditor& text);

// MSL's name for the type, such as "half3".
std::string NameOf(abi::ValueType type);

}  // namespace refract::runtime::metal_cpu
