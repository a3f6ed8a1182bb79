// What the driver and a compiled program share. Both include this file, so it includes nothing.
#pragma once

namespace refract::runtime::metal_cpu::abi {

inline constexpr unsigned kSimdWidth = 32;
inline constexpr unsigned kQuadWidth = 4;
// This is enough for the kind of slot that Metal has most of.
inline constexpr unsigned kSlotCount = 128;
inline constexpr unsigned kMaxWritableTextures = 128;
inline constexpr unsigned kLargestOffer = 16;
inline constexpr unsigned kDeepestNesting = 256;
inline constexpr unsigned kMaxSamples = 8;
inline constexpr unsigned kMaxLanes = 8;  // Clip distances are the value with the most lanes.

// An input or an output of a vertex or a fragment function. A double holds any lane exactly.
struct Value {
  double lanes[kMaxLanes];
};

struct ValueType {
  enum class Kind : unsigned char { kBool, kSigned, kUnsigned, kFloat };

  Kind kind;
  unsigned size;  // Of a lane, in bytes.
  unsigned lanes;
};

// How far a thread has come in one block.
struct Step {
  unsigned statement;  // Statements are numbered in the order of the text.
  unsigned events;     // The blocks entered, iterations begun and values offered in that statement.
};

enum class TextureUse : unsigned char { kNone, kRead, kWritten };

struct Thread {
  unsigned index;  // In its threadgroup.
  bool is_helper;  // A helper runs only to give its neighbors derivatives.
  // The path has a step for each block that the thread is in, starting with the outermost. Two
  // threads are at the same point if their paths are equal. Otherwise the thread with the lesser
  // path is behind.
  unsigned depth;
  Step path[kDeepestNesting];
  // For each TextureUnit::number, how the thread has used that texture since the last fence.
  TextureUse texture_uses[kMaxWritableTextures + 1];
};

struct Context {
  unsigned group_count[3];
  unsigned group_size[3];
  unsigned group[3];
  void* buffers[kSlotCount];
  unsigned long buffer_sizes[kSlotCount];
  void* threadgroup_memory[kSlotCount];
  const void* textures[kSlotCount];  // Each a __metal::TextureUnit.
  const void* samplers[kSlotCount];  // Each a __metal::SamplerState.
  Thread* running;

  // For each thread of a vertex or a fragment function, an array of values.
  const Value* inputs[kQuadWidth];
  Value* outputs[kQuadWidth];
  unsigned sample_count;  // This is 0 outside a fragment function.
  float sample_positions[kMaxSamples][2];

  // detail/threads.h of the standard library says what these do.
  void* scheduler;
  void (*wait_at_barrier)(void* scheduler);
  unsigned (*offer)(void* scheduler, const void* value, unsigned size);
  const void* (*offer_of)(void* scheduler, unsigned lane);
  void (*discard)(void* scheduler);
  // Never returns. `file` may be null.
  void (*trap)(void* scheduler, const char* what, const char* file, unsigned line);
};

// How the driver calls one kernel, vertex or fragment function.
struct Launcher {
  void (*run)();  // Runs it for Context::running.
  // Gives the type of each input and output. It is null for a kernel.
  void (*describe)(ValueType* inputs, ValueType* outputs);
};

// A compiled program exports one of these as `refract_program`.
struct Exports {
  Context* context;
  // Holds the threadgroup variables that kernels declare.
  char* variables_begin;
  char* variables_end;
  const Launcher* launchers;
};

}  // namespace refract::runtime::metal_cpu::abi
