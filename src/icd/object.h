// What an OpenCL handle stands for.
//
// A handle is not the object's address, but that of a word which points to the dispatch table and
// is never freed. The loader reads that word before we see a call, so even a handle that was
// released must have one.
#pragma once

#include <CL/cl_icd.h>

#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "icd/error.h"

namespace refract::icd {

template <typename T>
using Ref = std::shared_ptr<T>;

// It lives while the application holds a reference, or another object or a command has a Ref.
// A subclass T that calls can name declares T::Handle, T::kInvalid (the code for a bad handle) and
// T::kNoun.
class Object : public std::enable_shared_from_this<Object> {
 public:
  Object();
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  virtual ~Object();

  // Null unless `handle` is that of a live object. It is never read through.
  static Ref<Object> Find(const void* handle);
  void* handle() const { return handle_; }

  // The application's references. Releasing gives false if it has none.
  void Retain();
  bool Release();
  cl_uint reference_count() const;

 private:
  void* handle_;
  cl_uint reference_count_ = 0;
  Ref<Object> retained_self_;
};

class Context;

class ContextObject : public Object {
 public:
  explicit ContextObject(Ref<Context> context) : context_(std::move(context)) {}
  const Ref<Context>& context() const { return context_; }

 private:
  Ref<Context> context_;
};

template <typename T>
Ref<T> Lookup(typename T::Handle handle, cl_int code = T::kInvalid) {
  Ref<T> object = std::dynamic_pointer_cast<T>(Object::Find(handle));
  Require(object != nullptr, code, handle == nullptr ? "a null handle" : "the handle", " is not ",
          T::kNoun);
  return object;
}

template <typename T>
T::Handle HandleOf(const Ref<T>& object) {
  return static_cast<T::Handle>(object ? object->handle() : nullptr);
}

// The handle, with a reference that the application must release.
template <typename T>
T::Handle Publish(const Ref<T>& object) {
  object->Retain();
  return HandleOf(object);
}

// The bodies of clRetain* and clRelease*.
template <typename T>
void Retain(const Ref<T>& object) {
  object->Retain();
}
template <typename T>
void Release(const Ref<T>& object) {
  Require(object->Release(), T::kInvalid, "it has been released already");
}

// Calls the application's functions, the latest first, when it is destroyed with its owner.
template <typename Handle>
class DestructorCallbacks {
 public:
  using Function = void(CL_CALLBACK*)(Handle, void*);

  explicit DestructorCallbacks(void* owner) : owner_(static_cast<Handle>(owner)) {}
  ~DestructorCallbacks() {
    for (; !callbacks_.empty(); callbacks_.pop_back()) {
      callbacks_.back().first(owner_, callbacks_.back().second);
    }
  }

  void Add(Function function, void* user_data) {
    Require(function != nullptr, CL_INVALID_VALUE, "the callback is null");
    const std::lock_guard lock(mutex_);
    callbacks_.emplace_back(function, user_data);
  }

 private:
  Handle owner_;
  std::mutex mutex_;
  std::vector<std::pair<Function, void*>> callbacks_;
};

// For the calls whose callback is optional.
template <typename Function>
void CheckCallback(Function* function, const void* user_data) {
  Require(function != nullptr || user_data == nullptr, CL_INVALID_VALUE,
          "there is user data but no callback");
}

}  // namespace refract::icd
