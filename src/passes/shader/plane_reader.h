// Emits the code that reads an external texture from its planes. docs/wgsl-resources.md says what
// each of the parameters means.
#pragma once

#include <initializer_list>
#include <string_view>

#include "ir/builder.h"
#include "ir/module.h"

namespace refract::passes {

struct Planes {
  ir::Value first, second;
  ir::Value parameters;  // A pointer.
};

// Each helper function is added to the module when it is first needed.
class PlaneReader {
 public:
  explicit PlaneReader(ir::Module& module);

  ir::TypeId second_plane_type() const { return second_plane_type_; }
  ir::TypeId parameters_type() const { return parameters_type_; }

  static ir::Value Size(ir::Builder& builder, const Planes& planes);
  ir::Value Load(ir::Builder& caller, const Planes& planes, ir::Value texel);
  ir::Value Sample(ir::Builder& caller, const Planes& planes, ir::Value sampler, ir::Value point);

 private:
  struct Argument {
    std::string_view name;
    ir::Value value;
  };

  template <typename Body>
  ir::Value Call(ir::Builder& caller, ir::FunctionId& callee, std::string_view name,
                 ir::TypeId result, std::initializer_list<Argument> arguments, Body body);
  template <typename Read>
  ir::Value Combine(ir::Builder& builder, const Planes& planes, Read read);
  ir::Value ConvertColor(ir::Builder& caller, ir::Value parameters, ir::Value color);
  ir::Value Transfer(ir::Builder& caller, ir::Value curve, ir::Value color);

  ir::Module& module_;
  ir::TypeId second_plane_type_;
  ir::TypeId parameters_type_;
  ir::FunctionId load_, sample_, convert_color_, transfer_;
};

}  // namespace refract::passes
