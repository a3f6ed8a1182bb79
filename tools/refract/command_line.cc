#include "tools/refract/command_line.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <type_traits>

#include "base/concat.h"
#include "host/errors.h"
#include "host/source_file.h"
#include "runtime/drivers/drivers.h"
#include "tools/refract/flag_values.h"

namespace refract::tool {
namespace {

using Text = const std::string&;

constexpr const char* kOpenClFlag = "--opencl-flag";

constexpr const char* kFooter = R"(Examples:
  refract compile blur.wgsl -o blur.metal
  refract run add.cl --global 3 --arg a=1,2,3 --arg b=4,5,6 --arg sum=zeros:3 --print sum
  refract test shaders/ --driver vulkan --driver opencl

Exit status: 0 success; 1 rejected input or a failed test; 2 wrong usage, or a file that cannot be
read or written; 3 a missing or failing driver; 4 a fault in Refract; 5 out of memory.
'refract COMMAND --help' lists a command's flags.)";

// A flag that takes one word, and may be repeated. `handle` gets each value.
CLI::Option* AddFlag(CLI::App& app, Text name, Text value_name, Text help,
                     const std::function<void(Text)>& handle) {
  const auto handle_all = [name, handle](const CLI::results_t& values) {
    try {
      for (Text value : values) {
        if (value.empty()) throw host::UsageError("its value is empty");
        handle(value);
      }
    } catch (const host::UsageError& error) {
      throw host::UsageError(Concat(name, ": ", error.what()));
    }
    return true;
  };
  return app.add_option(name, handle_all, help)->type_name(value_name)->take_all();
}

CLI::Option* AddFlag(CLI::App& app, Text name, Text value_name, Text help, std::string& value) {
  return AddFlag(app, name, value_name, help, [&value](Text text) { value = text; });
}

CLI::Option* AddSwitch(CLI::App& app, Text name, Text help, bool& setting, bool value = true) {
  return app.add_flag_callback(name, [&setting, value] { setting = value; }, help);
}

void AddLanguageFlag(CLI::App& app, std::optional<Language>& language) {
  AddFlag(app, "--from", "LANGUAGE",
          "wgsl, wesl, opencl, spirv, msl or object; by default, as the extension says",
          [&](Text text) { language = ParseLanguage(text); });
}

void AddDiagnosticsFlag(CLI::App& app, std::string& file) {
  AddFlag(app, "--diagnostics", "OUT.json", "Also write the errors and warnings there", file);
}

// Every command that reads a source takes these.
void AddSourceFlags(CLI::App& app, Options& options) {
  app.option_defaults()->group("The device");
  AddFlag(app, "--features", "+A,-B", "Features that it has or lacks, such as fp16 or subgroups",
          [&](Text text) { ChangeFeatures(text, options.features); });
  AddFlag(app, "--workarounds", "+A,-B", "Turn workarounds for drivers' faults on or off; or all",
          [&](Text text) { ChooseWorkarounds(text, options.workarounds); });
  AddFlag(app, "--pointers", "MODE", "How kernels reach buffers: auto, descriptors or addresses",
          [&](Text text) { options.pointers = ParsePointerMode(text); });
  AddFlag(app, "--env", "ENV", "vulkan1.1, vulkan1.2 or vulkan1.3",
          [&](Text text) { options.vulkan = ParseEnvironment(text); });
  AddFlag(app, "--msl-version", "X.Y", "2.3, the default, or a later one",
          [&](Text text) { options.msl_version = ParseMslVersion(text); });
  AddFlag(app, "--metal-platform", "SYSTEM", "Keep MSL output to the limits of macos or ios",
          [&](Text text) { options.metal_platform = ParseMetalPlatform(text); });
  AddFlag(app, "--shader-model", "X.Y", "The latest model that HLSL output may need, from 6.0",
          [&](Text text) { options.shader_model = ParseShaderModel(text); });
  AddFlag(app, "--hlsl-fragment-inputs", "N,...", "The locations that a vertex stage must link to",
          [&](Text text) { options.hlsl_fragment_inputs = ParseLocations(text); });
  AddFlag(app, "--glsl-version", "VERSION", "300es, 310es, 450 or auto, which is the default",
          [&](Text text) { options.glsl_version = ParseGlslVersion(text); });

  app.option_defaults()->group("WGSL and WESL");
  AddFlag(app, "--extensions", "+A,-B", "Give every source these extensions, or forbid them",
          [&](Text text) { ChooseExtensions(text, options.extensions); });

  app.option_defaults()->group("WESL (also -D and -U)");
  AddFlag(app, "--package", "NAME=FOLDER", "Find that package's modules there",
          [&](Text text) { options.wesl.packages.push_back(ParsePackage(text)); });
  AddSwitch(app, "--require-conditions", "Refuse a condition that no -D defines",
            options.wesl.require_conditions);

  app.option_defaults()->group("OpenCL C (also -Werror, -cl-std=CL3.0 and other -cl-* flags)");
  std::vector<std::string>& words = options.opencl_options;
  // CLI11 would otherwise handle every -D before any -U, and their order matters.
  AddFlag(app, "-D", "NAME[=VALUE]", "Define a macro, or a condition and a constant of WESL",
          [&](Text text) { AddDefinition(text, options); })
      ->trigger_on_parse();
  AddFlag(app, "-U", "NAME", "Undo a definition", [&](Text text) {
    RemoveDefinition(text, options);
  })->trigger_on_parse();
  AddFlag(app, "-I", "DIR", "Look for headers there",
          [&](Text text) { words.push_back("-I" + text); });
  app.add_flag_callback("-w", [&] { options.warnings = Warnings::kOff; }, "Give no warnings");
  AddFlag(app, kOpenClFlag, "", "", [&](Text text) {
    if (text != "-Werror") {
      words.push_back(text);
    } else if (options.warnings != Warnings::kOff) {
      options.warnings = Warnings::kAsErrors;
    }
  })->group("");
}

// These flags matter only to commands that generate code.
void AddCodeFlags(CLI::App& app, Options& options) {
  AddFlag(app, "--entry", "NAME", "Only this entry point", options.entry_point);
  AddFlag(app, "--override", "NAME=VALUE",
          "Set an override or a specialization constant, by name or id",
          [&](Text text) { SetOverride(text, options.overrides); });
  AddSwitch(app, "--keep-overrides", "Leave the other overrides for the host to set",
            options.keep_overrides);
  AddFlag(app, "-O", "LEVEL", "How much to optimize: 0, 1 (the default) or 2",
          [&](Text text) { options.optimization = ParseOptimization(text); });
  AddSwitch(app, "--strip", "Leave the source's names out of the output", options.strip);
  AddSwitch(app, "--validate", "Check the output with the target's own tools", options.validate);
  AddSwitch(app, "-g", "Add source lines to the output", options.source_lines);
  AddSwitch(app, "--sanitize", "Report bad indices, NaNs, races and more, each at its line",
            options.sanitize);
  AddFlag(app, "--print-at", "X[,Y,Z]", "Let only this invocation, vertex or pixel call print",
          [&](Text text) { options.print_at = ParseInvocation(text); });
  AddSourceFlags(app, options);

  app.option_defaults()->group("WGSL's resources, each named as GROUP:BINDING");
  AddFlag(app, "--bind", "G:B=[SET:]INDEX", "Move a resource; in MSL, a set is an argument buffer",
          [&](Text text) { options.bindings.push_back(ParseBindingRemap(text)); });
  AddFlag(app, "--binding-array-size", "G:B=COUNT", "Give an unsized binding_array its size",
          [&](Text text) { options.binding_array_sizes.push_back(ParseBindingArraySize(text)); });
  AddSwitch(app, "--msl-argument-buffers", "Give MSL each group as one argument buffer",
            options.msl_argument_buffers);
  AddFlag(app, "--external-texture", "G:B=G:B,G:B", "Give it a second plane, and parameters",
          [&](Text text) { options.external_textures.push_back(ParseExternalTexture(text)); });
  AddFlag(app, "--depth-range", "G:B", "Clamp frag_depth to the two floats in this buffer",
          [&](Text text) { options.depth_range = ParseBinding(text); });

  app.option_defaults()->group("What Metal's render pipelines leave to the shader");
  AddSwitch(app, "--point-size", "Write a point size of 1, to draw points",
            options.write_point_size);
  AddFlag(app, "--sample-mask", "BITS", "Cover only these samples, such as 0x5",
          [&](Text text) { options.sample_mask = ParseSampleMask(text); });
  AddFlag(app, "--vertex-buffer", "G:B=LAYOUT",
          "Pull vertex inputs: STRIDE[,instance],LOCATION:FORMAT:OFFSET,...",
          [&](Text text) { options.vertex_buffers.push_back(ParseVertexBuffer(text)); });

  app.option_defaults()->group("The buffer slots of MSL's blocks");
  AddFlag(app, "--msl-arguments-slot", "INDEX", "For buffers' sizes and a kernel's values",
          [&](Text text) { options.msl_arguments_slot = host::ParseCount(text); });
  AddFlag(app, "--msl-immediate-slot", "INDEX", "For WGSL's immediate variable",
          [&](Text text) { options.msl_immediate_slot = host::ParseCount(text); });

  app.option_defaults()->group("For porting OpenCL C to Metal");
  AddSwitch(app, "--demote-doubles,--msl-demote-doubles",
            "Compute double as float; it still takes 8 bytes in memory",
            options.msl_demote_doubles);
  AddSwitch(app, "--msl-precise-functions",
            "Call Metal's precise::sin and the like, not our library",
            options.msl_precise_functions);
  AddSwitch(app, "--msl-zero-global-offset", "Take no argument for the global offset",
            options.msl_zero_global_offset);

  app.option_defaults()->group("For WGSL that you trust");
  Safety& safety = options.safety;
  AddSwitch(app, "--no-bounds-checks", "Do not clamp indices", safety.check_bounds, false);
  AddSwitch(app, "--no-workgroup-zeroing", "Leave workgroup memory undefined at the start",
            safety.zero_workgroup_memory, false);
  AddSwitch(app, "--no-loop-bounds", "Let the target assume that every loop ends",
            safety.bound_loops, false);
  AddSwitch(app, "--no-arithmetic-guards", "Leave division, shifts and conversions unguarded",
            safety.guard_arithmetic, false);
}

void AddDeviceFlags(CLI::App& app, runtime::DeviceRequest& device,
                    const std::function<void(Text)>& choose_driver) {
  std::string names;
  for (const runtime::Driver& driver : runtime::Drivers()) {
    Append(names, names.empty() ? "" : ", ", driver.name);
  }
  AddFlag(app, "--driver", "NAME", names + "; the first is the default", [=](Text name) {
    if (runtime::FindDriver(name) == nullptr) {
      throw host::UsageError(Concat("unknown driver '", name, "'; there are: ", names));
    }
    choose_driver(name);
  });
  AddFlag(app, "--device", "TEXT", "Use the device with this in its name", device.name);
}

void AddDrawFlags(CLI::App& app, RunCommand& command) {
  std::optional<host::DrawCall>& draw = command.work.draw;
  CLI::Option* shaders = AddFlag(app, "--draw", "VERTEX,FRAGMENT",
                                 "Or, draw into the argument frame:0; each is [FILE:]ENTRY",
                                 [&](std::string_view text) {
                                   const std::string_view vertex = host::TakeUntil(text, ',');
                                   draw = host::DrawCall::Of(vertex, text, /*folder=*/"");
                                 });
  for (const std::string key : {"vertices", "instances"}) {
    AddFlag(app, "--" + key, "N", "How many to draw", [&, key](Text text) {
      if (draw) draw->Set(key, text);
    })->needs(shaders);
  }
  AddFlag(app, "--topology", "KIND", "triangles, triangle-strip, lines, line-strip or points",
          [&](Text text) {
            if (draw) draw->Set("topology", text);
          })
      ->needs(shaders);
  AddFlag(app, "--state", "TEXT", "Such as cull=back, or 'blend color=one,one'", [&](Text text) {
    if (draw) draw->Apply(command.draw_state.emplace_back(text));
  })->needs(shaders);
}

void Define(CLI::App& app, CheckCommand& command) {
  app.add_option("PATH", command.inputs, "Sources, or folders of them; - is standard input")
      ->required()
      ->type_name("");
  AddLanguageFlag(app, command.language);
  AddDiagnosticsFlag(app, command.diagnostics_file);
}

void Define(CLI::App& app, CompileCommand& command) {
  app.add_option("FILE", command.inputs, "Sources; - is standard input")->required()->type_name("");
  CLI::Option* folder = AddFlag(app, "--out-dir", "DIR", "Compile each FILE on its own, into DIR",
                                command.output_folder);
  folder->excludes(AddFlag(app, "-o,--output", "OUT",
                           "Link all FILEs into OUT; by default, standard output", command.output));
  AddFlag(app, "--reflect", "OUT.json", "Write what a host must know; with --out-dir, to a folder",
          command.reflection_file);
  AddFlag(app, "--depfile", "OUT.d", "List what was read, for Make; with --out-dir, in a folder",
          command.dependency_file);
  AddFlag(app, "--to", "TARGET",
          "spirv, spvasm, msl, opencl, wgsl, hlsl, glsl, header, ir or object; by default, as OUT "
          "is named",
          [&](Text text) {
            command.writes_header = text == "header";
            command.target = command.writes_header ? Target::kIr : host::ParseTarget(text);
          });
  AddLanguageFlag(app, command.language);
  AddDiagnosticsFlag(app, command.diagnostics_file);
}

void Define(CLI::App& app, RunCommand& command) {
  app.add_option("FILE", command.input, "A source; - is standard input")->required()->type_name("");
  command.driver = runtime::Drivers().front().name;
  AddDeviceFlags(app, command.device, [&](Text name) { command.driver = name; });
  const auto add_grid_flag = [&](Text key, Text help) {
    AddFlag(app, "--" + key, "X[,Y,Z]", help,
            [&, key](Text text) { command.work.grid.Set(key, text); });
  };
  add_grid_flag("workgroups", "How many workgroups; by default, one");
  add_grid_flag("global", "Or, how many invocations in all");
  add_grid_flag("local", "The size of a workgroup, where the kernel leaves it open");
  add_grid_flag("offset", "OpenCL's global offset");
  AddDrawFlags(app, command);
  AddFlag(app, "--arg", "NAME=INPUT",
          "1,2,3 | 0..63 | @FILE | zeros:COUNT | local:BYTES | texture:WxH | sampler:linear",
          [&](Text text) { command.arguments.push_back(host::ParseAssignment(text)); });
  AddFlag(app, "--print", "NAME", "Print that argument's values afterwards",
          [&](Text name) { command.printed.push_back(name); });
  AddFlag(app, "--save", "NAME=FILE",
          "Write that argument afterwards: .png, .npy, .csv or raw bytes",
          [&](Text text) { command.saved.push_back(host::ParseAssignment(text)); });
  AddSwitch(app, "--time", "Repeat the launch, and print its time on the device", command.times);
  AddFlag(app, "--reflection", "IN.json", "For an MSL FILE; by default, the .json beside it",
          command.reflection_file);
  AddLanguageFlag(app, command.language);
}

void Define(CLI::App& app, TestCommand& command) {
  app.add_option("PATH", command.paths, "Files with //@ directives, or folders of them")
      ->required()
      ->type_name("");
  AddDeviceFlags(app, command.device, [&](Text name) {
    std::erase(command.drivers, name);
    command.drivers.push_back(name);
  });
  AddSwitch(app, "--update", "Rewrite the goldens that differ", command.update);
  AddSwitch(app, "--launches-only", "Leave out goldens and expected diagnostics",
            command.launches_only);
  AddFlag(app, "--filter", "PATTERN", "Only cases with this in their names; * is any text",
          [&](Text text) { command.filters.push_back(text); });
  AddSwitch(app, "--list", "Print the cases' names, and run nothing", command.only_lists);
  AddFlag(app, "--junit", "OUT.xml", "Write a JUnit report", command.junit_file);
  AddFlag(app, "--report", "OUT.html", "Write a page with the failures' pictures and diffs",
          command.html_file);
  AddFlag(app, "-j,--jobs", "N", "Cases at a time; by default, one for each core",
          [&](Text text) { command.jobs = host::ParseCount(text); });
  AddFlag(app, "--timeout", "SECONDS", "The limit for one case; by default, 60", [&](Text text) {
    constexpr double kOneWeek = 7 * 24 * 3600;
    command.time_limit = std::min(host::ParseDecimal(text), kOneWeek);
    if (command.time_limit <= 0) throw host::UsageError("it must be more than 0");
  });
  AddSwitch(app, "--no-validation-layer", "Run Vulkan without its validation layer",
            command.device.validate, false);
  AddFlag(app, "--case", "", "", command.only_case)->group("");
  AddFlag(app, "--scratch", "", "", command.scratch_folder)->group("");
}

void Define(CLI::App& /*app*/, DevicesCommand& /*command*/) {}

// Whether a word asks for help, or could be a flag that is not defined yet.
bool NeedsMoreFlags(const CLI::App& app, const std::vector<std::string>& words) {
  return std::ranges::any_of(words, [&](Text word) {
    if (!word.starts_with('-')) return false;
    const CLI::Option* flag = app.get_option_no_throw(word);
    return flag == nullptr || flag == app.get_help_ptr();
  });
}

// What the subcommands are parsed from, and into.
struct Parsing {
  const std::vector<std::string>& words;
  const Options& defaults;
  Command& command;
};

// CLI11 compares each new flag with all the earlier ones. So to keep start-up short, we define only
// the chosen subcommand's flags, and leave out the many that set Options if no word needs them.
template <typename Chosen>
void AddCommand(CLI::App& app, Text name, Text help, const Parsing& parsing) {
  CLI::App* subcommand = app.add_subcommand(name, help)->footer("");
  subcommand->preparse_callback([&, subcommand](size_t /*remaining_words*/) {
    Chosen& chosen = parsing.command.emplace<Chosen>();
    Define(*subcommand, chosen);
    if constexpr (requires { chosen.options; }) {
      chosen.options = parsing.defaults;
      if (!NeedsMoreFlags(*subcommand, parsing.words)) return;
      const auto add = std::is_same_v<Chosen, CheckCommand> ? AddSourceFlags : AddCodeFlags;
      add(*subcommand, chosen.options);
    }
  });
}

void Parse(CLI::App& app, std::vector<std::string> words) {
  // CLI11 has no long flags with one dash, so we pass -cl-* and -W* as values of a hidden flag.
  for (std::string& word : std::span(words.begin(), std::ranges::find(words, "--"))) {
    if (word.starts_with("-cl-") || word.starts_with("-W")) word = Concat(kOpenClFlag, '=', word);
  }
  std::ranges::reverse(words);
  app.parse(words);
}

FlagNames GivenFlags(const CLI::App& app) {
  FlagNames names;
  for (const CLI::Option* option : app.parse_order()) names.push_back(option->get_name());
  return names;
}

bool InputsFollowOutput(const std::vector<std::string>& words, const CompileCommand& command) {
  const std::array pair = {command.output, command.inputs.front()};
  return !std::ranges::search(words, pair).empty();
}

}  // namespace

Command ParseCommandLine(const std::vector<std::string>& words, const Options& defaults) {
  CLI::App app(
      "Translates WGSL, WESL, OpenCL C and SPIR-V to SPIR-V, MSL, HLSL, GLSL, WGSL and OpenCL C.",
      "refract");
  app.set_version_flag("--version", Concat("refract ", Version()));
  app.get_formatter()->column_width(28);
  app.require_subcommand(0, 1);
  Command command;
  const Parsing parsing = {words, defaults, command};
  AddCommand<CompileCommand>(app, "compile", "Translate sources", parsing);
  AddCommand<CheckCommand>(app, "check", "Say whether sources are valid", parsing);
  AddCommand<RunCommand>(app, "run", "Run an entry point on a device", parsing);
  AddCommand<TestCommand>(app, "test", "Check the expectations in sources' comments", parsing);
  AddCommand<DevicesCommand>(app, "devices", "List the drivers and their devices", parsing);
  app.footer(kFooter);

  try {
    Parse(app, words);
  } catch (const CLI::CallForHelp&) {
    return PrintCommand{app.help()};
  } catch (const CLI::CallForVersion& version) {
    return PrintCommand{Concat(version.what(), '\n')};
  } catch (const CLI::ParseError& error) {
    throw host::UsageError(Concat(error.what(), "; see --help"));
  }
  if (app.get_subcommands().empty()) throw host::UsageError("name a command\n\n" + app.help());
  if (auto* test = std::get_if<TestCommand>(&command)) {
    test->words = {std::ranges::find(words, "test") + 1, words.end()};
    if (test->drivers.empty()) test->drivers.emplace_back(runtime::Drivers().front().name);
  }
  if (auto* run = std::get_if<RunCommand>(&command)) run->words = words;
  if (auto* compile = std::get_if<CompileCommand>(&command)) {
    compile->inputs_follow_output = InputsFollowOutput(words, *compile);
  }
  std::visit(
      [&](auto& chosen) {
        if constexpr (requires { chosen.flags; }) {
          chosen.flags = GivenFlags(*app.get_subcommands().front());
        }
      },
      command);
  return command;
}

FlagNames ApplyFlags(const std::vector<std::string>& words, Options& options) {
  CLI::App app;
  app.set_help_flag();
  AddFlag(app, "--to", "", "", [&](Text text) { options.target = host::ParseTarget(text); });
  AddCodeFlags(app, options);
  try {
    Parse(app, words);
  } catch (const CLI::ParseError& error) {
    throw host::UsageError(error.what());
  }
  return GivenFlags(app);
}

}  // namespace refract::tool
