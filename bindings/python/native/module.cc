// The module refract._native, which refract/_native.pyi describes. Long calls release the
// interpreter's lock, and take it again to call back.

#include <nanobind/nanobind.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include <exception>
#include <tuple>
#include <utility>

#include "bindings/python/native/launch.h"
#include "host/errors.h"
#include "host/scalar.h"
#include "platform/error.h"
#include "runtime/drivers/drivers.h"

namespace refract::bindings {
namespace {

namespace nb = nanobind;

using GivenUnit = std::tuple<std::string, std::string, nb::bytes>;
using GivenArgument = std::tuple<std::string, std::string, std::optional<nb::bytes>>;

std::string ToString(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }
nb::bytes ToBytes(std::string_view text) { return nb::bytes(text.data(), text.size()); }

std::optional<std::string> ToString(const std::optional<nb::bytes>& bytes) {
  return bytes ? std::optional(ToString(*bytes)) : std::nullopt;
}

Unit ToUnit(const GivenUnit& given) {
  const auto& [language, name, text] = given;
  return {language, name, ToString(text)};
}

// The function must outlive the reader. It may be None.
FileReader ToReader(nb::handle function) {
  if (function.is_none()) return nullptr;
  return [function](const std::string& path) {
    const nb::gil_scoped_acquire locked;
    return ToString(nb::cast<std::optional<nb::bytes>>(function(ToBytes(path))));
  };
}

template <typename Work>
auto WithoutLock(const Work& work) {
  const nb::gil_scoped_release unlocked;
  return work();
}

nb::tuple AnswerPython(bool only_checks, const std::vector<GivenUnit>& given,
                       const std::string& options, nb::handle reader) {
  std::vector<Unit> units;
  units.reserve(given.size());
  for (const GivenUnit& unit : given) units.push_back(ToUnit(unit));
  const Reply reply = WithoutLock([&] {
    return Answer(only_checks ? Call::kCheck : Call::kCompile, units, options, ToReader(reader));
  });
  return nb::make_tuple(reply.json, ToBytes(reply.code));
}

nb::object DescribeTexture(const std::optional<runtime::TextureDescription>& texture) {
  if (!texture) return nb::none();
  const auto [width, height, depth] = texture->size;
  return nb::make_tuple(texture->format->name, texture->layers, depth, height, width);
}

nb::tuple LaunchForPython(runtime::Device& device, const GivenUnit& unit, std::string options,
                          nb::handle reader, std::map<std::string, std::string> grid,
                          nb::handle supply) {
  const auto ask = [supply](const Reply& reply, const std::string& lack) {
    const nb::gil_scoped_acquire locked;
    std::vector<Argument> arguments;
    for (const auto& [name, input, bytes] :
         nb::cast<std::vector<GivenArgument>>(supply(reply.json, lack))) {
      arguments.push_back({name, input, ToString(bytes)});
    }
    return arguments;
  };
  const LaunchRequest request = {ToUnit(unit), std::move(options), ToReader(reader),
                                 std::move(grid), ask};
  const LaunchResult result = WithoutLock([&] { return Launch(device, request); });
  const nb::dict outputs;
  for (const auto& [name, contents] : result.outputs) {
    outputs[name.c_str()] =
        nb::make_tuple(ToBytes(contents.raw()), DescribeTexture(contents.texture));
  }
  const auto& [printed, faults, warnings] = result.reports;
  return nb::make_tuple(ToBytes(printed), ToBytes(faults), ToBytes(warnings), outputs);
}

std::vector<std::string_view> ListDrivers() {
  std::vector<std::string_view> names;
  for (const runtime::Driver& driver : runtime::Drivers()) names.push_back(driver.name);
  return names;
}

const runtime::Driver& DriverNamed(std::string_view name) {
  if (const runtime::Driver* driver = runtime::FindDriver(name)) return *driver;
  std::string names;
  for (const std::string_view known : ListDrivers())
    Append(names, names.empty() ? "" : ", ", known);
  throw host::UsageError(Concat("unknown driver '", name, "'; there are: ", names));
}

std::vector<std::string_view> ListFeatures(const runtime::Device& device) {
  std::vector<std::string_view> names;
  for (const Feature feature : device.info().features.List()) names.push_back(FeatureName(feature));
  return names;
}

nb::tuple DescribeFormat(std::string_view name) {
  const runtime::TexelFormat* format = runtime::FindTexelFormat(name);
  if (format == nullptr) throw host::UsageError(Concat("unknown texel format '", name, '\''));
  return nb::make_tuple(host::InfoOf(format->stored).name, format->channels);
}

void Raise(const char* type, const std::exception& error) {
  const std::string_view text = error.what();
  const nb::object message = ToBytes(text).attr("decode")("utf-8", "replace");
  PyErr_SetObject(nb::module_::import_("refract._errors").attr(type).ptr(), message.ptr());
}

// nanobind translates any other exception by itself.
void Translate(const std::exception_ptr& exception, void* /*payload*/) {
  try {
    std::rethrow_exception(exception);
  } catch (const host::UsageError& error) {
    Raise("UsageError", error);
  } catch (const platform::Error& error) {
    Raise("UsageError", error);
  } catch (const runtime::Unsupported& error) {
    Raise("UnsupportedError", error);
  } catch (const runtime::DriverError& error) {
    Raise("DriverError", error);
  }
}

void Define(nb::module_& module) {
  nb::register_exception_translator(Translate);
  nb::class_<runtime::Device>(module, "Device")
      .def_prop_ro("name", [](const runtime::Device& device) { return device.info().name; })
      .def_prop_ro("features", ListFeatures)
      .def("launch", LaunchForPython, nb::arg("unit"), nb::arg("options"), nb::arg("reader").none(),
           nb::arg("grid"), nb::arg("supply"));
  module.def("version", Version);
  module.def("answer", AnswerPython, nb::arg("only_checks"), nb::arg("units"), nb::arg("options"),
             nb::arg("reader").none());
  module.def("describe_format", DescribeFormat);
  module.def("list_drivers", ListDrivers);
  module.def("list_devices",
             [](std::string_view driver) { return DriverNamed(driver).list_devices(); });
  module.def("open_device", [](std::string_view driver, const std::string& name, bool validate) {
    return DriverNamed(driver).open({name, validate});
  });
}

}  // namespace
}  // namespace refract::bindings

NB_MODULE(_native, module) { refract::bindings::Define(module); }
