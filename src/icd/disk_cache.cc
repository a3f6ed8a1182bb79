#include "icd/disk_cache.h"

#include <xxhash.h>

#include <algorithm>
#include <cinttypes>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <system_error>
#include <vector>

#include "icd/device.h"
#include "platform/files.h"
#include "platform/machine.h"
#include "platform/native_path.h"
#include "platform/process.h"
#include "serial/pack.h"
#include "serial/seal.h"

namespace refract::icd {
namespace {

namespace fs = std::filesystem;

constexpr serial::FileFormat kFormat = {"cache entry", "RefractCache\x1a", 1};
constexpr std::string_view kExtension = ".refract-cache";

// Entries are spread over 16 folders by their first digit, so a write looks at only a few of them.
constexpr uintmax_t kBytesInAFolder = uintmax_t{16} << 20;
// A small file counts as this many bytes, which bounds the number of files too.
constexpr uintmax_t kLeastBytesOfAFile = 64 << 10;

// Gives "" if the cache is off.
std::string CacheFolder() {
  const std::string chosen = platform::GetEnvironmentVariable("REFRACT_OPENCL_CACHE").value_or("");
  if (!chosen.empty()) return chosen == "off" ? "" : chosen;
  const std::string caches = platform::FolderOfCaches();
  return caches.empty() ? "" : platform::JoinPath(caches, "refract/opencl");
}

std::string HashOf(const std::string& bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  char digits[33];
  std::snprintf(digits, sizeof digits, "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
  return digits;
}

// Removes the entries that were used longest ago, until the rest fit. Other files are left alone.
void Trim(const fs::path& folder) {
  struct File {
    fs::file_time_type used;
    uintmax_t size;
    fs::path path;
  };
  std::vector<File> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() != kExtension || !entry.is_regular_file()) continue;
    files.push_back({entry.last_write_time(), entry.file_size(), entry.path()});
  }
  std::ranges::sort(files, std::greater(), &File::used);
  uintmax_t total = 0;
  for (const File& file : files) {
    total += std::max(file.size, kLeastBytesOfAFile);
    if (total > kBytesInAFolder) fs::remove(file.path);
  }
}

}  // namespace

CacheEntry::CacheEntry(std::initializer_list<std::string_view> key) {
  const std::string folder = CacheFolder();
  if (folder.empty()) return;
  name_ = HashOf(
      serial::Pack(TheDevice()->Fingerprint(), std::vector<std::string>(key.begin(), key.end())));
  path_ = platform::JoinPath(folder, Concat(name_.substr(0, 1), "/", name_, kExtension));
}

std::optional<std::string> CacheEntry::Read() const {
  if (!platform::IsRegularFile(path_)) return std::nullopt;
  std::string file;
  try {
    file = platform::ReadFile(path_);
  } catch (const platform::Error&) {
    return std::nullopt;
  }
  std::string why_not;
  std::string name;
  std::string contents;
  const std::optional<std::string_view> sealed = serial::Unseal(kFormat, file, why_not);
  if (!sealed || !serial::Unpack(*sealed, name, contents) || name != name_) return std::nullopt;
  std::error_code ignored;  // The cache may be read-only.
  fs::last_write_time(platform::NativePath(path_), fs::file_time_type::clock::now(), ignored);
  return contents;
}

void CacheEntry::Write(const std::string& contents) const {
  if (path_.empty() || contents.size() > kBytesInAFolder / 2) return;
  try {
    const fs::path file = platform::NativePath(path_);
    const fs::path folder = file.parent_path();
    // Entries hold the programs' source, so a cache that we make is for its owner alone.
    if (fs::create_directories(folder.parent_path())) {
      fs::permissions(folder.parent_path(), fs::perms::owner_all);
    }
    fs::create_directory(folder);
    // Remove anything that is not a regular file, because the write would follow a link or block on
    // a pipe.
    if (!fs::is_regular_file(fs::symlink_status(file))) fs::remove(file);
    platform::ReplaceFile(path_, serial::Seal(kFormat, serial::Pack(name_, contents)));
    Trim(folder);
  } catch (const std::runtime_error& error) {
    Report("the cache", error);
  }
}

}  // namespace refract::icd
