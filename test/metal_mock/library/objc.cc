// Classes, selectors, and the sending of messages.

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "metal_mock/library/mock.h"

namespace metal_mock {
namespace {

struct Table {
  std::map<std::string, std::vector<Method>, std::less<>> methods;  // By selector.
  std::map<std::string, mtl::Object*, std::less<>> classes;
};

Table& TheTable() {
  static auto* const table = new Table;
  return *table;
}

// A message carries no types at run time. The driver can send only what it has declared, though, so
// we check each of its declarations against our own method.
template <typename Receiver, typename Result, typename... Parameters>
void CheckDeclaration(objc::Message<Receiver, Result(Parameters...)> message) {
  const Handling handling(message.selector());
  const std::vector<Method>& methods = TheTable().methods[message.selector()];
  const auto method =
      std::ranges::find(methods, std::type_index(typeid(Receiver)), &Method::receiver);
  Require(method != methods.end(), "the driver declares it for a class that has no such method");
  Require(method->signature == typeid(objc::AbiType<Result>(objc::AbiType<Parameters>...)),
          "the driver declares it with other types");
}

[[gnu::constructor]] void Start() {
  Define("new", [](Class& self) {
    Require(self.create != nullptr, self.name, " is not made that way");
    return self.create();
  });
  for (const auto define : {DefineFoundation, DefineDevice, DefineResources, DefineFunctions,
                            DefineCommands, DefineBlit, DefineCompute, DefineRender}) {
    define();
  }
#define REFRACT_MESSAGE(Receiver, name, ...) CheckDeclaration(mtl::name);
#include "runtime/metal/messages.def"
#undef REFRACT_MESSAGE
}

}  // namespace

void AddMethod(Method method) { TheTable().methods[method.selector].push_back(std::move(method)); }

void DefineClass(const std::string& name, std::function<Shared<Object>()> create) {
  const auto defined = std::make_shared<Class>();
  defined->name = name;
  defined->create = std::move(create);
  TheTable().classes[name] = GiveOwned(defined);
}

MOCK_EXPORT objc::Class* objc_getClass(const char* name) {
  const auto found = TheTable().classes.find(name);
  return found == TheTable().classes.end() ? nullptr : static_cast<objc::Class*>(found->second);
}

MOCK_EXPORT const objc::Selector* sel_registerName(const char* name) {
  const Handling handling(name);
  const auto found = TheTable().methods.find(name);
  Require(found != TheTable().methods.end(), "no class has such a method");
  return reinterpret_cast<const objc::Selector*>(found->first.c_str());
}

// The assembly below calls this, and jumps to the code that it returns.
extern "C" [[gnu::used]] auto FindMockMethod(void* receiver, const char* selector,
                                             [[maybe_unused]] bool is_stret) -> void (*)() {
  const Handling handling(selector);
  const Shared<Object> object = Resolve(receiver);
  for (const Method& method : TheTable().methods.at(selector)) {
    if (!method.accepts(*object)) continue;
#ifdef __x86_64__
    Require(method.has_large_result == is_stret,
            "objc_msgSend_stret is for exactly those results that come back in memory");
#endif
    return method.code;
  }
  Abort("the receiver has no such method");
}

// objc_msgSend must leave every argument where it is, which only assembly can promise. No method
// here takes more than four floating-point arguments, so we save only that many of their registers.
#if defined(__x86_64__)
asm(R"(
  .macro MOCK_SEND name, receiver, selector, is_stret
  .globl \name
  .type \name, @function
\name:
  push %rdi; push %rsi; push %rdx; push %rcx; push %r8; push %r9; push %rax
  sub $32, %rsp
  movsd %xmm0, (%rsp); movsd %xmm1, 8(%rsp); movsd %xmm2, 16(%rsp); movsd %xmm3, 24(%rsp)
  mov \receiver, %rdi
  mov \selector, %rsi
  mov \is_stret, %edx
  call FindMockMethod
  mov %rax, %r11
  movsd (%rsp), %xmm0; movsd 8(%rsp), %xmm1; movsd 16(%rsp), %xmm2; movsd 24(%rsp), %xmm3
  add $32, %rsp
  pop %rax; pop %r9; pop %r8; pop %rcx; pop %rdx; pop %rsi; pop %rdi
  jmp *%r11
  .endm

  .pushsection .text
  MOCK_SEND objc_msgSend, %rdi, %rsi, $0
  MOCK_SEND objc_msgSend_stret, %rsi, %rdx, $1
  .popsection
)");
#elif defined(__aarch64__)
asm(R"(
  .pushsection .text
  .balign 4
  .globl objc_msgSend
  .type objc_msgSend, %function
objc_msgSend:
  stp x0, x1, [sp, #-112]!
  stp x2, x3, [sp, #16]
  stp x4, x5, [sp, #32]
  stp x6, x7, [sp, #48]
  stp x8, x30, [sp, #64]
  stp d0, d1, [sp, #80]
  stp d2, d3, [sp, #96]
  mov x2, #0
  bl FindMockMethod
  mov x16, x0
  ldp d2, d3, [sp, #96]
  ldp d0, d1, [sp, #80]
  ldp x8, x30, [sp, #64]
  ldp x6, x7, [sp, #48]
  ldp x4, x5, [sp, #32]
  ldp x2, x3, [sp, #16]
  ldp x0, x1, [sp], #112
  br x16
  .popsection
)");
#else
#error "the mock has no objc_msgSend for this processor"
#endif

}  // namespace metal_mock
