// The host interface: what a host passes to each entry point, and where it must put it.
//
// Passes keep these records up to date, and writers print what they say. DescribeInterface lists
// the source's own arguments, any pass may add hidden ones, and the target's AssignSlots gives them
// their places. When the code is written, Reflect makes the public Reflection from the records.
// docs/ir.md has the text form.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "ir/type.h"
#include "ir/value.h"
#include "refract/reflection.h"

namespace refract::ir {

class Module;
struct EntryPoint;
struct Global;

// Says what the host must give for a hidden argument.
using Role = HiddenArgument::Kind;

// Something that a host passes to an entry point.
struct Argument {
  // Whether it is a hidden argument that only some targets need. The others, such as printf's
  // buffer, become parameters of the kernel before any back end runs.
  bool is_for_target() const;

  // A parameter of the entry point's function, or a global. Once a pass has replaced that, this is
  // absent or names a global that is no longer in the module.
  Value value;
  std::optional<Role> role;  // Absent if the source declares the argument.
  uint32_t resource = 0;     // For a role that describes another argument, that argument's index.
  uint32_t size = 0;         // For a buffer whose size the compiler decides, its bytes.
  Slot slot;
  bool is_dead = false;  // Only removed branches used it. It keeps its slot.
};

// A struct of the arguments that the host passes by value, in push constants or in a buffer.
struct ArgumentBlock {
  TypeId type;
  Slot slot;
};

// The part of the interface that all entry points share. Each EntryPoint has its own arguments.
struct Interface {
  // The globals that stand for a hidden argument of whichever entry points reach them.
  std::map<GlobalId, Argument> variables;

  // The data with which the host fills hidden buffers, or reads them.
  std::vector<std::string> strings;   // A printf record refers to these by index.
  std::vector<uint8_t> program_data;  // Without trailing zeros.
  std::vector<uint8_t> constant_data;

  // What the code needs of a device, and of the target's compiler.
  FeatureSet features;
  MslRequirements msl;
  VulkanRequirements vulkan;
  HlslRequirements hlsl;
  GlslRequirements glsl;

  // Every global that the source declares, including those that no chosen entry point uses.
  std::vector<GlobalId> source_globals;
  // The names and types that the source gave to its arguments and varyings. DescribeInterface
  // records them before a pass can rewrite them, and nothing changes them afterwards.
  Reflection declared;
};

// Whether the host passes a parameter of this type as plain bytes.
inline bool IsPassedByValue(const Type& type) { return !type.is_pointer() && !type.is_handle(); }

// Adds a hidden argument to one entry point. The indices of the source's arguments do not change.
void AddHiddenArgument(EntryPoint& entry, const Argument& argument);

// Adds a global that stands for a hidden argument, for a pass that does not know which entry points
// will need it. It sets the argument's value.
GlobalId AddHiddenVariable(Module& module, const Global& global, Argument argument);

// Gives each entry point an argument for every hidden variable that it reaches, if it has none yet.
void AddReachedVariables(Module& module);

// Returns the global's role if it is a hidden variable.
std::optional<Role> RoleOf(const Module& module, GlobalId global);

// Returns the index of the entry point's argument that has this value, if there is one.
std::optional<uint32_t> FindArgument(const EntryPoint& entry, Value value);

}  // namespace refract::ir
