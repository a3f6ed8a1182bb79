#include "passes/debug/race_checks.h"

#include "ir/ops/formula.h"
#include "passes/debug/helpers.h"
#include "passes/debug/value_text.h"

namespace refract::passes::debug {
namespace {

using enum ir::Op;

// The words of a cell. Each stamp is followed by its access's note. A second reader is kept so that
// the last reader cannot hide the others by writing the granule itself.
enum Word : uint8_t { kWriter = 0, kReader = 2, kOtherReader = 4, kWrittenValue = 6 };
static_assert(kWrittenValue + 1 == fault_layout::kCellWords);

// In the order of the clocks.
constexpr std::array kMemories = {Flags::kStorageMemory, Flags::kWorkgroupMemory};

// Multiplying by this spreads a number's bits into the upper half of the word.
constexpr uint32_t kScrambler = 0x9E3779B1;

}  // namespace

// Emits the code for one access to one cell.
class RaceChecks::Cell {
 public:
  // `site` holds the access's message, note and hash.
  Cell(RaceChecks& checks, Builder& builder, const Place& place, Value site)
      : checks_(checks), b_(builder), f_(builder), place_(place), site_(site) {
    grid_ = checks.state_.Grid(b_);
    is_workgroup_ = f_(kGe, {place.shadow, b_.U32(Place::kWorkgroupTag)});
    now_ = f_(kSelect, {is_workgroup_, b_.Load(checks.clocks_[1]), b_.Load(checks.clocks_[0])});
    is_on_ = f_(kNe, {now_, b_.U32(0)});
    stamp_ = f_(kSelect, {is_on_, f_(kAdd, {now_, Grid(WorkgroupState::kSelf)}), now_});
    const Value granule = f_(kDiv, {place.offset, b_.U32(checks.state_.granule())});
    first_word_ = f_(kAdd, {f_(kAnd, {place.shadow, b_.U32(Place::kUntagged)}),
                            f_(kMul, {granule, b_.U32(fault_layout::kCellWords)})});
  }

  // Returns whether this is workgroup memory that nothing has written.
  Value Read() {
    const Earlier reader = Exchange(kReader);
    b_.IfThen(reader.is_concurrent, [&] {
      Atomic(kAtomicStore, kOtherReader + 1, {reader.note});
      Atomic(kAtomicStore, kOtherReader, {reader.stamp});
    });
    ReportIfConcurrent(kWriter);
    return f_(kAnd, {is_workgroup_, f_(kEq, {Atomic(kAtomicLoad, kWrittenValue), b_.U32(0)})});
  }

  void MarkWritten() { Atomic(kAtomicOr, kWrittenValue, {b_.U32(1)}); }

  // Writes of one value, as in `found = 1`, give the same result in any order, and are no fault.
  void Write() {
    const Earlier writer = Exchange(kWriter);
    // The upper half is the hash. The lower half stands for the time, because another invocation
    // may have left its stamp but not yet its value.
    const Value upper = b_.U32(0xFFFF0000);
    const Value time =
        f_(kOr, {f_(kShr, {f_(kMul, {now_, b_.U32(kScrambler)}), b_.U32(16)}), b_.U32(3)});
    const Value value = f_(kOr, {f_(kAnd, {b_.Extract(site_, 2), upper}), time});
    const Value old = Atomic(kAtomicExchange, kWrittenValue, {value});
    const Value change = f_(kXor, {old, value});
    const Value hash_change = f_(kAnd, {change, upper});
    const Value is_current =
        f_(kOr, {f_(kEq, {change, hash_change}),
                 f_(kAnd, {writer.is_of_other_workgroup, f_(kGt, {old, b_.U32(1)})})});
    const Value differs = f_(kAnd, {is_current, f_(kNe, {hash_change, b_.U32(0)})});
    b_.IfThen(f_(kAnd, {writer.is_concurrent, differs}), [&] { Report(writer, writer.note); });
    ReportIfConcurrent(kReader);
    ReportIfConcurrent(kOtherReader);
  }

 private:
  struct Earlier {
    Value stamp, note;
    Value invocation, is_of_other_workgroup, is_concurrent;
  };

  Value Grid(WorkgroupState::Lane lane) { return b_.Extract(grid_, lane); }

  Value Atomic(Op op, uint32_t word, Values operands = {}) {
    return checks_.buffer_.Atomic(b_, op, f_(kAdd, {first_word_, b_.U32(word)}), operands);
  }

  Earlier Decode(Value stamp, Value note = {}) {
    const Value invocation =
        f_(kRem, {f_(kSub, {stamp, b_.U32(1)}), Grid(WorkgroupState::kLaunchSize)});
    const Value is_outside =
        f_(kGe, {f_(kSub, {invocation, Grid(WorkgroupState::kFirstOfWorkgroup)}),
                 Grid(WorkgroupState::kWorkgroupSize)});
    const Value is_other = f_(kAnd, {f_(kAnd, {is_on_, f_(kNe, {stamp, b_.U32(0)})}),
                                     f_(kNe, {invocation, Grid(WorkgroupState::kSelf)})});
    return {stamp, note, invocation, is_outside,
            f_(kAnd, {is_other, f_(kOr, {is_outside, f_(kGe, {stamp, now_})})})};
  }

  // The note goes first, so that whoever sees the stamp also finds a note.
  Earlier Exchange(Word word) {
    const Value note = Atomic(kAtomicExchange, word + 1, {b_.Extract(site_, 1)});
    return Decode(Atomic(kAtomicExchange, word, {stamp_}), note);
  }

  void ReportIfConcurrent(Word word) {
    const Earlier earlier = Decode(Atomic(kAtomicLoad, word));
    b_.IfThen(earlier.is_concurrent, [&] { Report(earlier, Atomic(kAtomicLoad, word + 1)); });
  }

  void Report(const Earlier& earlier, Value note) {
    checks_.faults_.Record(b_, {.message = b_.Extract(site_, 0),
                                .words = {place_.offset, place_.name},
                                .other_message = note,
                                .other_invocation = earlier.invocation});
  }

  RaceChecks& checks_;
  Builder& b_;
  ir::Formula f_;
  Place place_;
  Value site_, grid_, is_workgroup_, now_, is_on_, stamp_, first_word_;
};

RaceChecks::RaceChecks(ReportBuffer& buffer, FaultSlot& faults, const WorkgroupState& state)
    : buffer_(buffer),
      faults_(faults),
      state_(state),
      clocks_{AddPrivate(buffer.module(), "storage_clock", ir::kU32),
              AddPrivate(buffer.module(), "workgroup_clock", ir::kU32)} {}

void RaceChecks::BeginEntryPoint(Builder& builder, Flags is_ordered_otherwise) {
  for (size_t index = 0; index < clocks_.size(); ++index) {
    if (!Has(is_ordered_otherwise, kMemories[index])) builder.Store(clocks_[index], builder.U32(1));
  }
}

// A clock stops for good when its stamps would no longer fit in a word.
void RaceChecks::PassBarrier(Builder& builder, Flags flags) {
  const ir::Formula f(builder);
  const Value zero = builder.U32(0);
  const Value step = builder.Extract(state_.Grid(builder), WorkgroupState::kLaunchSize);
  const Value latest = f(kSub, {f(kNot, {step}), step});
  for (size_t index = 0; index < clocks_.size(); ++index) {
    if (!Has(flags, kMemories[index])) continue;
    const Value now = builder.Load(clocks_[index]);
    const Value goes_on = f(kAnd, {f(kNe, {now, zero}), f(kLe, {now, latest})});
    builder.Store(clocks_[index], f(kSelect, {goes_on, f(kAdd, {now, step}), zero}));
  }
}

FunctionId RaceChecks::CheckGranule(Kind kind) {
  ir::Module& module = buffer_.module();
  const auto body = [&](Builder& b, Values x) {
    const ir::Formula f(b);
    const Value no = module.Bool(false);
    const Place place = Place::Unpack(b, x[0]);
    const Value is_private = f(kNe, {f(kAnd, {place.shadow, b.U32(Place::kPrivateTag)}), b.U32(0)});
    ReturnIf(b, f(kOr, {is_private, f(kEq, {place.shadow, b.U32(0)})}), {no});
    Cell cell(*this, b, place, x[1]);
    if (kind == Kind::kAtomicStore) cell.MarkWritten();
    if (kind == Kind::kWrite) cell.Write();
    b.Emit(kReturn, {kind == Kind::kWrite ? no : cell.Read()});
  };
  const TypeId four = module.types.Vector(ir::kU32, 4);
  return DefineOnce(check_granule_[static_cast<size_t>(kind)], module,
                    kind == Kind::kWrite ? "check_write" : "check_read", ir::kBool,
                    {{"place", four}, {"site", four}}, body);
}

FunctionId RaceChecks::CheckGranules(Kind kind) {
  ir::Module& module = buffer_.module();
  const auto body = [&](Builder& b, Values x) {
    const Place whole = Place::Unpack(b, x[0]);
    const Value is_unwritten = b.Named("is_unwritten", b.Var(ir::kBool, module.Bool(true)));
    b.For(b.U32(0), b.Extract(x[1], 3), b.U32(state_.granule()), [&](Value byte) {
      Place part = whole;
      part.offset = b.Emit(kAdd, {whole.offset, byte});
      const Value this_one = b.Call(CheckGranule(kind), {part.Pack(b), x[1]});
      b.Store(is_unwritten, b.Emit(kAnd, {b.Load(is_unwritten), this_one}));
    });
    b.Emit(kReturn, {b.Load(is_unwritten)});
  };
  const TypeId four = module.types.Vector(ir::kU32, 4);
  return DefineOnce(check_granules_[static_cast<size_t>(kind)], module,
                    kind == Kind::kWrite ? "check_writes" : "check_reads", ir::kBool,
                    {{"place", four}, {"site", four}}, body);
}

Value RaceChecks::Check(Builder& builder, const Access& access) {
  const Value site =
      builder.Construct(builder.types().Vector(ir::kU32, 4),
                        {access.message, access.note, access.hash ? access.hash : builder.U32(0),
                         builder.U32(access.bytes)});
  const FunctionId check =
      access.bytes <= state_.granule() ? CheckGranule(access.kind) : CheckGranules(access.kind);
  return builder.Call(check, {access.place.Pack(builder), site});
}

Value RaceChecks::Hash(Builder& builder, Value value) const {
  constexpr uint32_t kMostWords = 32;
  const ir::Formula f(builder);
  ValueList words;
  if (CountWords(builder.types(), builder.TypeOf(value), kMostWords) <= kMostWords) {
    ShowValue(builder, value, words);
  } else if (value.inst()) {
    // We do not look into a pointer or a large value, so each invocation's counts as different.
    words.push_back(builder.Extract(state_.Grid(builder), WorkgroupState::kSelf));
  }
  Value hash = builder.U32(0);
  for (const Value word : words) {
    const Value mixed = f(kXor, {hash, f(kXor, {word, f(kShr, {word, builder.U32(16)})})});
    hash = f(kMul, {mixed, builder.U32(kScrambler)});
  }
  return hash;
}

}  // namespace refract::passes::debug
