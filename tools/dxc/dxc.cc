// A small `dxc` command for Windows, which calls Microsoft's dxcompiler.dll. `install` builds it to
// run under Wine. It takes DXC's own options, one source file, and -Fo with the output's path.
//
// Wine takes longer to start than DXC takes to compile. So with no arguments this program stays,
// and reads commands from its standard input, one on each line, with tabs between the words. It
// ends the messages of each with the line "status N".
#include <windows.h>

#include <fcntl.h>
#include <io.h>

#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

// The parts of DXC's COM interface that we call. Debian has no package with its header.
struct DxcBuffer {
  const void* bytes;
  SIZE_T size;
  UINT code_page;
};
struct IDxcBlob : IUnknown {
  virtual char* GetBufferPointer() = 0;
  virtual SIZE_T GetBufferSize() = 0;
};
struct IDxcOperationResult : IUnknown {
  virtual HRESULT GetStatus(HRESULT* status) = 0;
  virtual HRESULT GetResult(IDxcBlob** code) = 0;
  virtual HRESULT GetErrorBuffer(IDxcBlob** messages) = 0;
};
struct IDxcCompiler3 : IUnknown {
  virtual HRESULT Compile(const DxcBuffer* source, const wchar_t** options, UINT32 count,
                          IUnknown* includes, REFIID wanted, IDxcOperationResult** result) = 0;
};
extern "C" HRESULT DxcCreateInstance(REFCLSID kind, REFIID wanted, IDxcCompiler3** compiler);

namespace {

constexpr GUID kCompilerClass = {
    0x73e22d93, 0xe6ce, 0x47f3, {0xb5, 0xbf, 0xf0, 0x66, 0x4f, 0x39, 0xc1, 0xb0}};
constexpr GUID kCompilerInterface = {
    0x228b4687, 0x5a6a, 0x4730, {0x90, 0x0c, 0x97, 0x02, 0xb2, 0x20, 0x3f, 0x54}};
constexpr GUID kResultInterface = {
    0xcedb484a, 0xd4e9, 0x445a, {0xb9, 0x91, 0xca, 0x21, 0xca, 0x15, 0x7d, 0xc2}};

using Path = std::filesystem::path;

// Writes the blob's bytes, and releases it.
void Write(std::ostream& out, IDxcBlob* blob) {
  if (blob == nullptr) return;
  out.write(blob->GetBufferPointer(), static_cast<std::streamsize>(blob->GetBufferSize()));
  blob->Release();
}

// Returns the command's exit status.
int Run(IDxcCompiler3& compiler, const std::vector<Path>& words, std::ostream& messages) {
  std::vector<const wchar_t*> options;
  Path source;
  Path output;
  for (size_t index = 0; index < words.size(); ++index) {
    if (words[index] == "-Fo" && index + 1 < words.size()) {
      output = words[++index];
    } else if (words[index].has_extension() && is_regular_file(words[index])) {
      source = words[index];
    } else {
      options.push_back(words[index].c_str());
    }
  }
  if (source.empty()) {
    messages << "dxc: no argument names a source file\n";
    return 1;
  }
  std::ostringstream contents;
  contents << std::ifstream(source, std::ios::binary).rdbuf();
  const std::string text = contents.str();
  const DxcBuffer buffer = {text.data(), text.size(), CP_UTF8};

  IDxcOperationResult* result = nullptr;
  HRESULT status =
      compiler.Compile(&buffer, options.data(), options.size(), nullptr, kResultInterface, &result);
  if (FAILED(status)) {
    messages << "dxc: the compiler failed with code " << status << '\n';
    return 1;
  }
  IDxcBlob* blob = nullptr;
  result->GetErrorBuffer(&blob);
  Write(messages, blob);
  result->GetStatus(&status);
  if (SUCCEEDED(status) && !output.empty()) {
    std::ofstream file(output, std::ios::binary);
    result->GetResult(&blob);
    Write(file, blob);
    if (!file.flush()) status = E_FAIL;
  }
  result->Release();
  return SUCCEEDED(status) ? 0 : 1;
}

}  // namespace

int wmain(int count, wchar_t** arguments) {
  IDxcCompiler3* compiler = nullptr;
  if (FAILED(DxcCreateInstance(kCompilerClass, kCompilerInterface, &compiler))) return 1;
  for (FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  if (count > 1) return Run(*compiler, {arguments + 1, arguments + count}, std::cerr);

  for (std::string line; std::getline(std::cin, line);) {
    std::vector<Path> words;
    std::istringstream stream(line);
    for (std::string word; std::getline(stream, word, '\t');) {
      words.emplace_back(std::u8string(word.begin(), word.end()));
    }
    const int status = Run(*compiler, words, std::cout);
    std::cout << "\nstatus " << status << '\n' << std::flush;
  }
  return 0;
}
