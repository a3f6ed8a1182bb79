#pragma once

#include <string_view>
#include <unordered_map>

#include "base/source_set.h"
#include "ir/module.h"
#include "ir/text/tokens.h"

namespace refract::ir {

// Reads the text form's types and operands. The parser of declarations builds on it, and fills the
// tables of names.
class ValueParser {
 protected:
  explicit ValueParser(const SourceFile& file) : in_(file) {}

  TypeId ParseType();
  TypeId ParseValueType();  // Any type except void.
  TypeId ParseScalar();
  Value ParseValue();
  Value ParseConstant();  // Also accepts a global, which stands for its address.

  // Consumes the next token and returns its entry in `map`. `kind` describes it in an error.
  template <typename Map>
  Map::mapped_type Find(const Map& map, std::string_view kind) {
    const auto found = map.find(in_.Peek());
    if (found == map.end()) in_.Fail(kind);
    in_.Next();
    return found->second;
  }

  TextTokens in_;
  Module module_;
  std::unordered_map<std::string_view, Value> symbols_, locals_;
  std::unordered_map<std::string_view, TypeId> structs_;

 private:
  TypeId ParseTypeArguments(std::string_view name);
  TypeId ParseTexture();
  Value ParseParts(TypeId type);
  Value ParseLiteral();
  Value ParseEncoding(TypeId type);
  ValueList ParseParenthesized();
};

}  // namespace refract::ir
