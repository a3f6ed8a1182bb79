// String building that takes std::string_view, which Debian's build of absl::StrCat does not.
#pragma once

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>

namespace refract {

inline void AppendPiece(std::string& out, std::string_view text) { out += text; }
inline void AppendPiece(std::string& out, char c) { out += c; }
void AppendPiece(std::string& out, std::integral auto number) { out += std::to_string(number); }

// Appends strings, characters and integers.
template <typename... Pieces>
void Append(std::string& out, const Pieces&... pieces) {
  (AppendPiece(out, pieces), ...);
}

template <typename... Pieces>
std::string Concat(const Pieces&... pieces) {
  std::string out;
  Append(out, pieces...);
  return out;
}

// Refers to one piece of any type. The hundreds of calls that report errors pass lists of these, so
// that they can share the code that builds the message.
class MessagePiece {
 public:
  template <typename Piece>
  explicit MessagePiece(const Piece& piece) : piece_(&piece), append_(AppendAs<Piece>) {}
  explicit MessagePiece(const char* text) : piece_(text), append_(AppendText) {}

  void AppendTo(std::string& out) const { append_(out, piece_); }

 private:
  template <typename Piece>
  static void AppendAs(std::string& out, const void* piece) {
    AppendPiece(out, *static_cast<const Piece*>(piece));
  }
  static void AppendText(std::string& out, const void* text) {
    out += static_cast<const char*>(text);
  }

  const void* piece_;
  void (*append_)(std::string&, const void*);
};

inline std::string JoinMessage(std::initializer_list<MessagePiece> pieces) {
  std::string message;
  for (const MessagePiece& piece : pieces) piece.AppendTo(message);
  return message;
}

}  // namespace refract
