#include "ir/constant.h"

#include <algorithm>
#include "base/work.h"

namespace refract::ir {

ValueList Constants::Operands(ConstantId id) const {
  const auto first = operands_.begin() + constants_[id].first_operand;
  return {first, first + constants_[id].operand_count};
}

ConstantId Constants::Intern(Constant constant, Values operands) {
  constant.first_operand = static_cast<uint32_t>(operands_.size());
  constant.operand_count = static_cast<uint32_t>(operands.size());
  uint64_t hash = InternTable::Combine(table_.seed(), constant.bits);
  hash = InternTable::Combine(hash, (uint64_t{constant.span.begin} << 32) | constant.type.index());
  hash = InternTable::Combine(hash, constant.span.end);
  for (const Value operand : operands) hash = InternTable::Combine(hash, operand.bits());

  const auto matches = [&](uint32_t index) {
    const Constant& other = constants_[ConstantId(index)];
    return other.bits == constant.bits && other.type == constant.type &&
           other.kind == constant.kind && other.op == constant.op && other.span == constant.span &&
           other.operand_count == constant.operand_count &&
           std::equal(operands.begin(), operands.end(), operands_.begin() + other.first_operand);
  };
  return ConstantId(table_.Intern(hash, matches, [&] {
    operands_.insert(operands_.end(), operands.begin(), operands.end());
    for (const Value operand : operands) has_addresses_ = has_addresses_ || operand.global();
    CountWork(constants_.size());
    return constants_.Add(constant).index();
  }));
}

}  // namespace refract::ir
