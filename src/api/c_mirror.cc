#include "api/c_mirror.h"

#include <array>
#include <optional>
#include <type_traits>
#include <vector>

#include "api/layout_fields.h"

namespace refract {
namespace {

template <typename Enum>
constexpr uint32_t Number(Enum value) {
  return static_cast<uint32_t>(value);
}

// The C and C++ enums only ever grow at the end, so comparing their last values shows that they
// match.
static_assert(Number(Status::kCancelled) == REFRACT_STATUS_CANCELLED);
static_assert(Number(Severity::kNote) == REFRACT_SEVERITY_NOTE);

class Mirror {
 public:
  explicit Mirror(std::pmr::monotonic_buffer_resource& memory) : allocator_(&memory) {}

  template <typename T>
  auto OfAll(const std::vector<T>& items) {
    auto* pointers = allocator_.allocate_object<decltype(Of(items[0]))>(items.size());
    for (size_t index = 0; index < items.size(); ++index) pointers[index] = Of(items[index]);
    return pointers;
  }

  const char* Of(const std::string& text) { return text.c_str(); }
  const char* Of(Feature feature) { return FeatureName(feature).data(); }
  const char* Of(DiagnosticCode code) { return CodeName(code).data(); }
  const uint32_t* Of(const uint32_t& number) { return &number; }
  const double* Of(const double& number) { return &number; }
  const uint32_t* Of(const std::array<uint32_t, 3>& size) { return size.data(); }

  const refract_diagnostic* Of(const Diagnostic& diagnostic) {
    return New<refract_diagnostic>(
        {Number(diagnostic.severity), Of(diagnostic.message), Of(diagnostic.file), diagnostic.line,
         diagnostic.column, diagnostic.length, Of(diagnostic.source_line), Of(diagnostic.code),
         Of(diagnostic.detail), diagnostic.end_line, diagnostic.end_column});
  }

  template <HasFields T>
  const auto* Of(const T& object) {
    typename Fields<T>::C mirrored = {};
    VisitFields(object, [&](const char* /*key*/, const auto& field, auto place, bool /*in_json*/) {
      this->Set(mirrored, place, field);
    });
    return New(mirrored);
  }

  template <typename T>
  auto Of(const std::optional<T>& item) {
    return item ? Of(*item) : nullptr;
  }

 private:
  // C holds numbers and enums by value, and everything else by a pointer.
  template <typename C, typename Member, typename T>
  void Set(C& mirrored, Member C::* place, const T& field) {
    if constexpr (std::is_enum_v<T>) {
      mirrored.*place = Number(field);
    } else if constexpr (std::is_arithmetic_v<T>) {
      static_assert(std::is_same_v<Member, T>);
      mirrored.*place = field;
    } else {
      mirrored.*place = Of(field);
    }
  }

  template <typename C, typename Items, typename T>
  void Set(C& mirrored, CList<C, Items> place, const std::vector<T>& list) {
    if constexpr (std::is_arithmetic_v<T>) {
      mirrored.*place.items = list.data();
    } else {
      mirrored.*place.items = OfAll(list);
    }
    mirrored.*place.count = list.size();
  }

  template <typename C, typename Items>
  void Set(C& mirrored, CList<C, Items> place, FeatureSet features) {
    Set(mirrored, place, features.List());
  }

  template <typename T>
  const T* New(const T& value) {
    return allocator_.new_object<T>(value);
  }

  std::pmr::polymorphic_allocator<> allocator_;
};

}  // namespace

refract_result MirrorInC(const Result& result, std::pmr::monotonic_buffer_resource& memory) {
  Mirror mirror(memory);
  return {.status = Number(result.status),
          .code = result.code.c_str(),
          .code_size = result.code.size(),
          .reflection = mirror.Of(result.reflection),
          .diagnostics = mirror.OfAll(result.diagnostics),
          .diagnostic_count = result.diagnostics.size(),
          .included_files = mirror.OfAll(result.included_files),
          .included_file_count = result.included_files.size(),
          .target = Number(result.target),
          .target_version = result.target_version};
}

refract_pipeline_layout MirrorInC(const PipelineLayout& layout,
                                  std::pmr::monotonic_buffer_resource& memory) {
  Mirror mirror(memory);
  return {.entries = mirror.OfAll(layout.entries),
          .entry_count = layout.entries.size(),
          .diagnostics = mirror.OfAll(layout.diagnostics),
          .diagnostic_count = layout.diagnostics.size(),
          .ok = layout.ok};
}

}  // namespace refract
