#include "passes/pointers/analysis/address_numbers.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <optional>
#include <utility>

#include "passes/common/moved_globals.h"

namespace refract::passes::pointers {
namespace {

using Form = AddressNumber::Form;

// A number that mixes more pointers has no form, which keeps the analysis linear.
constexpr size_t kMaxPointers = 16;

constexpr ir::OpSet kAdditions = {Op::kAdd, Op::kAddNoWrap};
constexpr ir::OpSet kProducts = {Op::kMul, Op::kMulNoWrap};
constexpr ir::OpSet kQuotients = {Op::kDiv, Op::kDivTotal};
constexpr ir::OpSet kLeftShifts = {Op::kShl, Op::kShlMasked};
constexpr ir::OpSet kRightShifts = {Op::kShr, Op::kShrMasked};
// No bit of their result depends on a higher bit of an operand.
constexpr ir::OpSet kKeepLowBits =
    kAdditions | kSubtractions | kProducts |
    ir::OpSet{Op::kNeg, Op::kNegNoWrap, Op::kNot, Op::kAnd, Op::kOr, Op::kXor};

AddressNumber WithForm(AddressNumber number, Form form) {
  number.form = form;
  return number;
}

// What a product, quotient or shift scales by, if that divides every buffer's base.
std::optional<uint64_t> ScaleOf(Op op, uint64_t constant) {
  const bool is_shift = kLeftShifts.Has(op) || kRightShifts.Has(op);
  if (is_shift && std::cmp_greater_equal(constant, std::bit_width(kBufferAlignment)))
    return std::nullopt;
  const uint64_t scale = is_shift ? uint64_t{1} << constant : constant;
  if (!std::has_single_bit(scale) || scale > kBufferAlignment) return std::nullopt;
  return scale;
}

std::optional<AddressNumber> Converted(const AddressNumber& number, uint32_t from_bits,
                                       uint32_t to_bits) {
  if (from_bits == to_bits) return number;
  if (number.form == Form::kDivided) return std::nullopt;
  const bool truncates = number.is_address() && to_bits < from_bits;
  return WithForm(number, truncates ? Form::kTruncated : Form::kScrambled);
}

// For a binary op on two such numbers. The difference of two addresses is an ordinary number.
std::optional<AddressNumber> Combined(Op op, AddressNumber left, const AddressNumber& right) {
  if (!kKeepLowBits.Has(op) || left.form == Form::kDivided || right.form == Form::kDivided ||
      (kSubtractions.Has(op) && left.is_address() && right.is_address())) {
    return std::nullopt;
  }
  for (const Value pointer : right.pointers) {
    if (std::ranges::count(left.pointers, pointer) == 0) left.pointers.push_back(pointer);
  }
  if (left.pointers.size() > kMaxPointers) return std::nullopt;
  return WithForm(std::move(left), Form::kScrambled);
}

// For an op in which only one operand, the first or not, is such a number.
std::optional<AddressNumber> Adjusted(Op op, AddressNumber number, bool is_first,
                                      std::optional<uint64_t> constant) {
  const std::optional<uint64_t> scale = constant ? ScaleOf(op, *constant) : std::nullopt;
  const bool shifts_left = kLeftShifts.Has(op) && is_first;
  if (number.form == Form::kDivided) {
    if (scale != number.divisor || !(shifts_left || kProducts.Has(op))) return std::nullopt;
    return WithForm(std::move(number), Form::kWhole);
  }
  if (number.form == Form::kWhole && scale && is_first && (kQuotients | kRightShifts).Has(op)) {
    number.divisor = *scale;
    return WithForm(std::move(number), Form::kDivided);
  }
  if (op == Op::kAnd && constant) {
    // A mask either rounds down, or picks out bits, which makes an ordinary number.
    return ~*constant < kBufferAlignment ? std::optional(std::move(number)) : std::nullopt;
  }
  const bool sets_low_bits =
      (op == Op::kOr || op == Op::kXor) && constant && *constant < kBufferAlignment;
  if (sets_low_bits) return number;
  if (kAdditions.Has(op) || (kSubtractions.Has(op) && is_first)) {
    number.is_moved = true;
    return number;
  }
  if (!kKeepLowBits.Has(op) && !shifts_left) return std::nullopt;
  return WithForm(std::move(number), Form::kScrambled);
}

std::optional<AddressNumber> Derive(const Module& module, const Function& function, InstId inst,
                                    const AddressNumbers& known) {
  const Op op = function.op(inst);
  const Type type = module.types[function[inst].type];
  const uint32_t count = function[inst].operand_count;
  if (!type.is_scalar() || !type.of_integers() || count == 0 || count > 2) return std::nullopt;

  const Value first = function.operand(inst, 0);
  if (op == Op::kPointerToInteger) {
    return AddressNumber{type.bits == 64 ? Form::kWhole : Form::kTruncated, {first}};
  }
  const Value second = count == 2 ? function.operand(inst, 1) : Value();
  const AddressNumber* const left = known.Find(first);
  const AddressNumber* const right = known.Find(second);
  if (left == nullptr && right == nullptr) return std::nullopt;
  if (left != nullptr && right != nullptr) return Combined(op, *left, *right);
  const AddressNumber& number = left != nullptr ? *left : *right;
  if (op == Op::kConvert || op == Op::kBitcast || op == Op::kLet) {
    return Converted(number, module.types[module.TypeOf(function, first)].bits, type.bits);
  }
  std::optional<uint64_t> constant;
  if (const Value other = left != nullptr ? second : first) constant = module.IntegerOf(other);
  return Adjusted(op, number, left != nullptr, constant);
}

}  // namespace

AddressNumbers::AddressNumbers(const Module& module, const Function& function) {
  if (!function.MayUse({Op::kPointerToInteger})) return;
  for (const InstId inst : function.AllInsts()) {
    if (std::optional<AddressNumber> number = Derive(module, function, inst, *this)) {
      numbers_.emplace(inst, std::move(*number));
    }
  }
}

const AddressNumber* AddressNumbers::Find(Value value) const {
  const auto found = numbers_.find(value.inst());
  return found == numbers_.end() ? nullptr : &found->second;
}

Value AddressNumbers::PointerBehind(Value value) const {
  const AddressNumber* const number = Find(value);
  return number != nullptr && number->form == Form::kWhole ? number->pointers.front() : Value();
}

}  // namespace refract::passes::pointers
