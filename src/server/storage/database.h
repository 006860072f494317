// A SQLite file with a versioned schema, which several servers may share. Any error fails with `unable`.
#pragma once

#include <filesystem>
#include <map>
#include <variant>

#include "base/async.h"

struct sqlite3;
struct sqlite3_stmt;

namespace reckon {

struct Schema {
  std::int32_t application_id;
  // Script n takes a file from version n to n + 1. Released scripts never change.
  std::vector<const char*> migrations;
};

class Database {
 public:
  using Field = std::variant<std::int64_t, std::string_view>;
  class Row {
   public:
    explicit Row(sqlite3_stmt* statement) : statement_(statement) {}
    std::int64_t number(int column) const;
    std::string text(int column) const;

   private:
    sqlite3_stmt* statement_;
  };

  // An empty path means memory. A new file is for its owner alone. A file of another program, or of a later version,
  // is refused and left as it is.
  Database(std::filesystem::path path, const Schema& schema);
  ~Database();
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;

  // `sql` is a literal: values travel only as fields.
  void run(const char* sql, std::initializer_list<Field> fields = {}, const std::function<void(const Row&)>& each = {});
  std::optional<std::int64_t> number(const char* sql, std::initializer_list<Field> fields = {});

  void read(const std::function<void()>& work);  // Sees one state of the file.
  // All of the work is on disk when this returns, and none of it if this throws. Waits 5 s for another writer.
  Task<> write(std::function<void()> work);

 private:
  [[noreturn]] void refuse() const;
  void script(const std::string& sql);
  void finish(const std::function<void()>& work);
  void migrate(const Schema& schema);

  std::filesystem::path path_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
  std::map<const char*, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>> statements_;
};

}  // namespace reckon
