#pragma once

#include <utility>
#include <vector>

#include "icd/object.h"

namespace refract::icd {

// There is one device, so a context only tells which objects may be used together.
class Context : public Object {
 public:
  using Handle = cl_context;
  static constexpr cl_int kInvalid = CL_INVALID_CONTEXT;
  static constexpr const char* kNoun = "a context";

  explicit Context(std::vector<cl_context_properties> properties)
      : properties_(std::move(properties)) {}

  const std::vector<cl_context_properties>& properties() const { return properties_; }
  DestructorCallbacks<Handle>& destructor_callbacks() { return destructor_callbacks_; }

 private:
  std::vector<cl_context_properties> properties_;
  DestructorCallbacks<Handle> destructor_callbacks_{handle()};
};

}  // namespace refract::icd
