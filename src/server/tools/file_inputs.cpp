#include "server/tools/file_inputs.h"

#include "base/memory.h"
#include "base/text.h"
#include "platform/offload.h"

namespace reckon {
namespace {

constexpr size_t kMostFileBytes = size_t{128} << 20U;  // A million edges take 15 MB as a list, and 70 MB as GML.
constexpr size_t kMostFiles = 64;                      // Each has a descriptor and a thread's turn.
constexpr size_t kShownBytes = 300;                    // Enough for a header and a few rows.

using Versions = std::map<std::string, FileVersion>;

// Unlike offload's own work, this gives a value. It must own what it uses all the same.
template <typename Result>
Task<Result> on_thread(std::function<Result()> work, Budget budget) {
  const auto result = std::make_shared<std::optional<Result>>();
  std::function<void(std::stop_token)> run = [result, own = std::move(work)](const std::stop_token&) {
    result->emplace(own());
  };
  co_await offload(std::move(run), std::move(budget));
  co_return std::move(**result);
}

void require_text(const std::string& path, std::string_view bytes) {
  struct Signature {
    std::string_view start;
    std::string_view advice;
  };
  constexpr std::array<Signature, 7> kNotRead = {{
      {"PK\x03\x04", "a zip archive, such as an xlsx or ods spreadsheet. Save the sheet as CSV, or unpack it"},
      {"\xD0\xCF\x11\xE0", "an xls spreadsheet or another Office file. Save the sheet as CSV"},
      {"\x1F\x8B", "compressed by gzip. Unpack it"},
      {"PAR1\x15", "a Parquet file. Save it as CSV"},
      {"%PDF-", "a PDF document. Save its table as CSV"},
      {"\xFF\xFE", "UTF-16. Save it as UTF-8"},
      {"\xFE\xFF", "UTF-16. Save it as UTF-8"},
  }};
  for (const auto& [start, advice] : kNotRead) {
    if (bytes.starts_with(start)) fail(Fault::bad_input, "\"{}\" is {}.", excerpt(path), advice);
  }
  for (size_t at = 0; at < bytes.size();) {
    const char32_t code = next_character(bytes, at).value_or(0);
    if (code >= ' ' || code == '\t' || code == '\n' || code == '\r' || code == '\f') continue;
    const auto line = std::ranges::count(bytes.substr(0, at), '\n') + 1;
    // No text has the other controls, and on the way to a worker JSON would make six bytes of each.
    if (code != 0) {
      fail(Fault::bad_input, "\"{}\", line {}, has the control character U+{:04X}. Remove it, or use sage_exec.",
           excerpt(path), line, static_cast<unsigned>(code));
    }
    fail(Fault::bad_input, "\"{}\", line {}, is not UTF-8 text. Save it as UTF-8; in Excel that is \"CSV UTF-8\".",
         excerpt(path), line);
  }
}

struct FileText {
  json::string text;
  FileVersion version;
};

// `held` counts the bytes of this call's files.
Task<FileText> read_text(Confinement confinement, std::string path, size_t& held, Budget budget) {
  using Opened = std::shared_ptr<const UserFile>;
  std::function<Opened()> open = [confinement, path] { return std::make_shared<const UserFile>(confinement, path); };
  const Opened file = co_await on_thread(std::move(open), budget);
  held += static_cast<size_t>(file->version().size);
  if (held > kMostFileBytes) {
    fail(Fault::too_large, "With \"{}\", the files of this call are over {} MiB. Use fewer rows, or sage_exec.",
         excerpt(path), kMostFileBytes >> 20U);
  }
  co_await make_room(budget, kCopiesOfText * held);
  std::function<FileText()> read = [file, path] {
    const std::string bytes = file->read();
    require_text(path, bytes);
    return FileText{json::string(without_byte_order_mark(bytes)), file->version()};
  };
  co_return co_await on_thread(std::move(read), budget);
}

cells::IsCurrent while_unchanged(const Confinement& confinement, Versions versions, FileVersion::Time start) {
  if (std::ranges::any_of(versions, [start](const auto& file) { return file.second.settled() >= start; }))
    return cells::never_current;
  const std::function<bool()> compare = [confinement, known = std::move(versions)] {
    return std::ranges::all_of(known,
                               [&](const auto& file) { return version_of(confinement, file.first) == file.second; });
  };
  return [compare](Budget budget) { return on_thread(compare, std::move(budget)); };
}

Task<cells::Value> read_file(const Config& config, json::object args, std::string owner, Budget budget) {
  const std::string path(string_at(args, "path"));
  if (path.empty()) fail(Fault::bad_input, "read_file takes 'path', a string.");
  const Confinement confinement = Access(config, caller_named(config, owner)).readable_files();
  const FileVersion::Time start = std::chrono::system_clock::now();
  size_t held = 0;
  FileText file = co_await read_text(confinement, path, held, budget);
  cells::Value value;
  value.data =
      json::object{{"$type", "file"}, {"path", path}, {"bytes", held}, {"start", excerpt(file.text, kShownBytes)}};
  value.hidden["text"] = std::move(file.text);
  value.is_current = while_unchanged(confinement, {{path, file.version}}, start);
  co_return value;
}

}  // namespace

Task<json::object> read_files(Confinement confinement, json::object paths, Budget budget) {
  if (paths.size() > kMostFiles) fail(Fault::too_large, "One call reads at most {} files.", kMostFiles);
  json::object values;
  size_t held = 0;
  for (const auto& named : paths) {
    const std::string path(string_at(paths, named.key()));
    if (path.empty()) fail(Fault::bad_input, R"('files' maps names to paths, such as {{"d": "data.csv"}}.)");
    FileText file = co_await read_text(confinement, path, held, budget);
    json::object& value = values[named.key()].emplace_object();
    value["$type"] = "file";
    value["path"] = path;
    value["text"] = std::move(file.text);
  }
  co_return values;
}

void add_file_operation(cells::Operations& operations, const Config& config) {
  operations.known["read_file"] = {"files", std::vector<std::string>{"path"},
                                   [&config](json::object args, std::string owner, Budget budget) {
                                     return read_file(config, std::move(args), std::move(owner), std::move(budget));
                                   },
                                   true};
}

Task<cells::IsCurrent> follow_files(Confinement confinement, std::map<std::string, std::uint64_t> inodes,
                                    FileVersion::Time start, Budget budget) {
  if (inodes.empty()) co_return nullptr;
  std::function<cells::IsCurrent()> look = [confinement, inodes, start]() -> cells::IsCurrent {
    Versions versions;
    for (const auto& [path, inode] : inodes) {
      const std::optional<FileVersion> version = version_of(confinement, path);
      if (!version || version->inode != inode) return cells::never_current;
      versions[path] = *version;
    }
    return while_unchanged(confinement, std::move(versions), start);
  };
  co_return co_await on_thread(std::move(look), std::move(budget));
}

}  // namespace reckon
