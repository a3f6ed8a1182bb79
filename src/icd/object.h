// The base class of the objects that OpenCL handles refer to.
//
// A handle is not the object's address. It is the address of a word that points to the dispatch
// table and is never freed. The loader reads that word before we see a call, so it must stay
// readable even after the handle is released.
#pragma once

#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "icd/error.h"
#include "icd/loader_header.h"

namespace refract::icd {

template <typename T>
using Ref = std::shared_ptr<T>;

// An object lives while the application holds a reference to it, or while another object or a
// command has a Ref. Each subclass T that has handles declares T::Handle, T::kInvalid (the error
// code for a bad handle) and T::kNoun.
class Object : public std::enable_shared_from_this<Object> {
 public:
  Object();
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  virtual ~Object();

  // Returns null unless `handle` belongs to a live object. The handle is never dereferenced, so any
  // value is safe.
  static Ref<Object> Find(const void* handle);
  void* handle() const { return handle_; }

  // These count the application's references. Releasing returns false if the application has none.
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

// Returns the object's handle, and adds a reference that the application must release.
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

// A list of the application's callbacks. Its destructor calls them, starting with the one that was
// added last.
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

// Checks the arguments of a call whose callback is optional.
template <typename Function>
void CheckCallback(Function* function, const void* user_data) {
  Require(function != nullptr || user_data == nullptr, CL_INVALID_VALUE,
          "there is user data but no callback");
}

}  // namespace refract::icd
