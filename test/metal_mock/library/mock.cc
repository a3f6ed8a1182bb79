// The ownership of objects, and the functions of libobjc that change it.
#include "metal_mock/library/mock.h"

#include <cxxabi.h>

#include <cstdio>
#include <cstdlib>
#include <map>
#include <vector>

#include "platform/process.h"

namespace metal_mock {
namespace {

struct Holding {
  Shared<Object> object;  // Null while the host has no reference.
  size_t references = 0;
  // This keeps the object's memory allocated after it is destroyed. No later object can then have
  // the same address, so we always recognize a stale pointer.
  std::weak_ptr<Object> allocation;
};

struct State {
  std::recursive_mutex mutex;
  std::map<const void*, Holding> holdings;
};

// It is never destroyed, since a host's threads may run on while the process exits.
State& TheState() {
  static auto* const state = new State;
  return *state;
}

struct Pool {
  Pool* outer;
  std::vector<const void*> objects;
};

thread_local Pool* innermost_pool = nullptr;
thread_local std::string_view being_handled;

std::string ClassOf(const Object& object) {
  const std::unique_ptr<char, decltype(&std::free)> name(
      abi::__cxa_demangle(typeid(object).name(), nullptr, nullptr, nullptr), &std::free);
  const std::string_view qualified = name.get();
  return std::string(qualified.substr(qualified.rfind(':') + 1));
}

Holding& HoldingOf(const void* object) {
  Require(object != nullptr, "an object is nil");
  const auto found = TheState().holdings.find(object);
  Require(found != TheState().holdings.end(), "a pointer is not an object");
  Require(found->second.references > 0, "an object is used after its last release");
  return found->second;
}

void Release(const void* object) {
  Holding& holding = HoldingOf(object);
  if (--holding.references == 0) holding.object.reset();
}

[[gnu::destructor]] void RequireNoLeaks() {
  if (HasQuirk("left_open")) return;
  const Handling handling("exit");
  std::string leaked;
  for (const auto& [address, holding] : TheState().holdings) {
    if (holding.references == 0 || std::dynamic_pointer_cast<Class>(holding.object)) continue;
    refract::Append(leaked, ' ', ClassOf(*holding.object));
  }
  Require(leaked.empty(), "these objects were never released:", leaked);
}

}  // namespace

bool HasQuirk(std::string_view quirk) {
  const auto quirks = refract::platform::GetEnvironmentVariable("METAL_MOCK_QUIRKS");
  return quirks && Concat(' ', *quirks, ' ').find(Concat(' ', quirk, ' ')) != std::string::npos;
}

void Abort(const std::string& fault) {
  std::fputs(Concat("Metal mock: ", being_handled, ": ", fault, '\n').c_str(), stderr);
  std::abort();
}

Handling::Handling(std::string_view what) : lock_(TheState().mutex) { being_handled = what; }

mtl::Object* GiveOwned(const Shared<Object>& object) {
  if (object == nullptr) return nullptr;
  Holding& holding = TheState().holdings[object.get()];
  holding = {object, holding.references + 1, object};
  return reinterpret_cast<mtl::Object*>(object.get());
}

mtl::Object* GiveAutoreleased(const Shared<Object>& object) {
  Require(innermost_pool != nullptr,
          "the thread has no autorelease pool, so the result would leak");
  if (object != nullptr) innermost_pool->objects.push_back(object.get());
  return GiveOwned(object);
}

Shared<Object> Resolve(const void* object) { return HoldingOf(object).object; }

MOCK_EXPORT objc::Object* objc_retain(objc::Object* object) {
  const Handling handling("retain");
  ++HoldingOf(object).references;
  return object;
}

MOCK_EXPORT void objc_release(objc::Object* object) {
  const Handling handling("release");
  Release(object);
}

MOCK_EXPORT void* objc_autoreleasePoolPush() { return innermost_pool = new Pool{innermost_pool}; }

MOCK_EXPORT void objc_autoreleasePoolPop(void* token) {
  const Handling handling("the end of an autorelease pool");
  Require(token != nullptr && token == innermost_pool, "it is not the thread's innermost pool");
  const std::unique_ptr<Pool> pool(innermost_pool);
  innermost_pool = pool->outer;
  for (const void* object : pool->objects) Release(object);
}

}  // namespace metal_mock
