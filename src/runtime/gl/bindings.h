#pragma once

#include <deque>
#include <span>
#include <vector>

#include "runtime/gl/buffer.h"
#include "runtime/gl/shader.h"
#include "runtime/slots.h"

namespace refract::runtime::gl {

// Binds the resources of one launch or draw, and keeps alive the objects that this takes. Use it
// only within Context::Use.
class Bindings {
 public:
  explicit Bindings(Context& context) : context_(context) {}

  void Bind(const Shader& shader, std::span<const Argument> arguments,
            const std::vector<FilledSlot>& slots);
  // Waits for the command, and lets later ones see its writes. Throws if a loop was cut short.
  void Finish();

 private:
  void BindBuffer(const FilledSlot& filled);
  void BindUnit(const GlslUniform& unit, const EntryPoint& entry_point,
                std::span<const Argument> arguments);

  Context& context_;
  std::deque<DeviceBuffer> blocks_;
  std::deque<Owned> samplers_;
  std::vector<Buffer*> loop_reports_;
};

}  // namespace refract::runtime::gl
