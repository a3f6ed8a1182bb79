#include "backend/kernels/choose_image_formats.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "backend/common/describe_interface.h"
#include "base/kernel_words.h"
#include "ir/rewrite.h"

namespace refract::kernels {
namespace {

ir::TexelFormatId FormatNamed(std::string_view name) {
  const std::span<const ir::TexelFormat> formats = ir::TexelFormats().subspan(1);
  const auto found = std::ranges::find(formats, name, &ir::TexelFormat::name);
  if (found == formats.end()) {
    Refuse(DiagnosticCode::kInvalidOptions, {}, '\'', name,
           "' is not one of WGSL's formats for storage textures, such as rgba8unorm");
  }
  return static_cast<ir::TexelFormatId>(found - formats.begin() + 1);
}

ir::TexelFormatId WidestFormat(TypeId component) {
  if (component == ir::kF32) return FormatNamed("rgba32float");
  return FormatNamed(component == ir::kI32 ? "rgba32sint" : "rgba32uint");
}

ir::Type TextureOf(const ir::Module& module, GlobalId image) {
  return module.types[module.types.Pointee(module[image].type)];
}

class Chooser {
 public:
  Chooser(ir::Module& module, const Options& options) : module_(module) {
    for (const auto& [image, format] : FindSettings(options.opencl_options, kImageFormatOption)) {
      chosen_[image] = FormatNamed(format);
      unused_.insert(image);
    }
  }

  void Run() {
    for (size_t index = 0; index < module_.entry_points.size(); ++index) ChooseFor(index);
    if (!unused_.empty()) {
      Refuse(DiagnosticCode::kInvalidOptions, {}, "no kernel has the image '", *unused_.begin(),
             "', to which the options give a format");
    }
    for (const FunctionId id : module_.functions) RetypeHandles(module_[id]);
    ir::ForEach(module_, {Op::kTextureLoad, Op::kTextureStore}, DropIfMistyped);
  }

 private:
  void ChooseFor(size_t entry_point) {
    std::vector<ir::Argument>& arguments = module_.entry_points[entry_point].arguments;
    for (size_t index = 0; index < arguments.size(); ++index) {
      const ir::Argument& argument = arguments[index];
      const GlobalId id = argument.value.global();
      if (!id || !TextureOf(module_, id).is_handle()) continue;
      images_[id] = argument.role ? arguments[argument.resource].value.global() : id;
      if (argument.role) {
        RequireChoice(module_[images_[id]]);
      } else {
        Retype(id);
        Describe(entry_point, index, TextureOf(module_, id));
      }
    }
    std::erase_if(arguments,
                  [](const ir::Argument& other) { return other.role == ir::Role::kImageAlias; });
  }

  void RequireChoice(const ir::Global& image) const {
    const std::string_view name = module_.names[image.name];
    if (chosen_.contains(name)) return;
    Refuse(image.span, Concat("the kernel uses '", name, "' with several types of component, so ",
                              "it needs the option ", kImageFormatOption, name, "=FORMAT"));
  }

  void Retype(GlobalId id) {
    ir::Type type = TextureOf(module_, id);
    if (type.texture.kind == ir::TextureClass::kDepth) return;
    const std::string_view name = module_.names[module_[id].name];
    unused_.erase(name);
    const ir::TexelFormatId format =
        chosen_.contains(name) ? chosen_.at(name) : WidestFormat(type.element);
    if (type.texture.kind == ir::TextureClass::kStorage) type.texture.format = format;
    const TypeId texture =
        module_.types.TextureOf(ir::TexelFormats()[format].component, type.texture);
    module_[id].type = module_.types.WithPointee(module_[id].type, texture);
  }

  void Describe(size_t entry_point, size_t resource, const ir::Type& type) {
    std::vector<EntryPoint>& declared = module_.interface.declared.entry_points;
    if (declared.empty()) return;
    TextureShape& shape = declared[entry_point].resources[resource].texture;
    shape.component = DescribeScalar(type.element);
    if (type.texture.format != ir::kUnknownFormat)
      shape.format = ir::TexelFormats()[type.texture.format].name;
  }

  void RetypeHandles(ir::Function& function) {
    for (const InstId inst : function.AllInsts()) {
      if (!module_.types[function[inst].type].is_handle()) continue;
      const Value source = function.operand(inst, 0);
      if (function.op(inst) == Op::kLet) {
        function.Replace(inst, source);
        continue;
      }
      const GlobalId image = images_.Get(source.global());
      REFRACT_CHECK(image);
      function.SetOperand(inst, 0, image);
      function.SetType(inst, module_.types.Pointee(module_[image].type));
      std::vector<GlobalId>& globals = module_.globals;
      if (!std::binary_search(globals.begin(), globals.end(), image))
        globals.insert(std::upper_bound(globals.begin(), globals.end(), image), image);
    }
  }

  static void DropIfMistyped(Builder& builder, InstId inst) {
    ir::Function& function = builder.function();
    const bool loads = function.op(inst) == Op::kTextureLoad;
    const TypeId texel = builder.TypeOf(loads ? inst : function.operand(inst, ir::kTexel));
    const TypeId component = builder.TypeInfo(function.operand(inst, ir::kTexture)).element;
    if (builder.types().ScalarOf(texel) == component) return;
    loads ? function.Replace(inst, builder.module().Zero(texel)) : function.Remove(inst);
  }

  ir::Module& module_;
  std::map<std::string_view, ir::TexelFormatId> chosen_;
  std::set<std::string_view> unused_;
  IdMap<GlobalId, GlobalId> images_;  // For an image or its alias, the image.
};

}  // namespace

void ChooseImageFormats(ir::Module& module, const Options& options) {
  Chooser(module, options).Run();
}

}  // namespace refract::kernels
