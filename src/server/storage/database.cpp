#include "server/storage/database.h"

#include <fcntl.h>
#include <sqlite3.h>
#include <unistd.h>

#include <csignal>

namespace reckon {
namespace {
constexpr int kPatienceMilliseconds = 5000;
}

std::int64_t Database::Row::number(int column) const { return sqlite3_column_int64(statement_, column); }

std::string Database::Row::text(int column) const {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_, column));
  return bytes == nullptr ? "" : std::string(bytes, sqlite3_column_bytes(statement_, column));
}

Database::Database(std::filesystem::path path, const Schema& schema)
    : path_(std::move(path)), connection_(nullptr, sqlite3_close) {
  if (!path_.empty()) {
    path_ = std::filesystem::absolute(path_);  // So that SQLite takes no name for a URI.
    std::signal(SIGXFSZ, SIG_IGN);
    std::error_code ignored;
    std::filesystem::create_directories(path_.parent_path(), ignored);
    if (const int created = open(path_.c_str(), O_CREAT | O_EXCL | O_CLOEXEC, 0600); created >= 0) close(created);
  }
  sqlite3* opened = nullptr;
  const int status = sqlite3_open(path_.empty() ? ":memory:" : path_.c_str(), &opened);
  connection_.reset(opened);
  if (status != SQLITE_OK) refuse();
  sqlite3_busy_timeout(opened, kPatienceMilliseconds);
  migrate(schema);
  // SQLite does not wait for the lock that this change needs.
  for (int waited = 0; sqlite3_exec(opened, "PRAGMA journal_mode = WAL", nullptr, nullptr, nullptr) != SQLITE_OK;) {
    if (sqlite3_errcode(opened) != SQLITE_BUSY || waited > kPatienceMilliseconds) refuse();
    waited += sqlite3_sleep(10);
  }
  script("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON");
}

Database::~Database() = default;

void Database::migrate(const Schema& schema) {
  const auto latest = static_cast<std::int64_t>(schema.migrations.size());
  const auto version = [&] {
    if (number("PRAGMA application_id") != schema.application_id && number("SELECT count(*) FROM sqlite_schema") != 0) {
      fail(Fault::bad_input, "{} holds other data, and was left as it is. Name another file.", path_.string());
    }
    const std::int64_t found = number("PRAGMA user_version").value_or(0);
    if (found > latest || found < 0) {
      fail(Fault::unable, "{} has format {}, and this Reckon reads up to {}. Upgrade Reckon.", path_.string(), found,
           latest);
    }
    return found;
  };
  bool current = false;
  read([&] { current = version() == latest; });
  if (current) return;
  script("BEGIN IMMEDIATE");
  finish([&] {
    for (auto step = version(); step < latest; ++step) script(schema.migrations[step]);
    script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", schema.application_id, latest));
  });
}

void Database::refuse() const {
  fail(Fault::unable, "The store {} failed: {}. Nothing was changed. Check the file and the free space, then retry.",
       path_.string(), sqlite3_errmsg(connection_.get()));
}

void Database::script(const std::string& sql) {
  if (sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) refuse();
}

void Database::run(const char* sql, std::initializer_list<Field> fields, const std::function<void(const Row&)>& each) {
  auto kept = statements_.find(sql);
  if (kept == statements_.end()) {
    sqlite3_stmt* prepared = nullptr;
    if (sqlite3_prepare_v2(connection_.get(), sql, -1, &prepared, nullptr) != SQLITE_OK) refuse();
    kept = statements_.try_emplace(sql, prepared, sqlite3_finalize).first;
  }
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement(kept->second.get(), sqlite3_reset);
  int index = 0;
  for (const Field& field : fields) {
    const auto* text = std::get_if<std::string_view>(&field);
    const int status = text == nullptr
                           ? sqlite3_bind_int64(statement.get(), ++index, std::get<std::int64_t>(field))
                           : sqlite3_bind_text64(statement.get(), ++index, text->empty() ? "" : text->data(),
                                                 text->size(), SQLITE_STATIC, SQLITE_UTF8);
    if (status != SQLITE_OK) refuse();
  }
  for (int status = 0; (status = sqlite3_step(statement.get())) != SQLITE_DONE;) {
    if (status != SQLITE_ROW) refuse();
    if (each) each(Row(statement.get()));
  }
}

std::optional<std::int64_t> Database::number(const char* sql, std::initializer_list<Field> fields) {
  std::optional<std::int64_t> found;
  run(sql, fields, [&found](const Row& row) { found = row.number(0); });
  return found;
}

void Database::finish(const std::function<void()>& work) {
  try {
    work();
    run("COMMIT");
  } catch (...) {
    sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

void Database::read(const std::function<void()>& work) {
  run("BEGIN");
  finish(work);
}

Task<> Database::write(std::function<void()> work) {
  const Budget patience = Budget().within(std::chrono::milliseconds(kPatienceMilliseconds));
  for (;;) {
    sqlite3_busy_timeout(connection_.get(), 0);  // The event loop does the waiting.
    const int status = sqlite3_exec(connection_.get(), "BEGIN IMMEDIATE", nullptr, nullptr, nullptr);
    if (status != SQLITE_OK && (status != SQLITE_BUSY || patience.spent())) refuse();
    sqlite3_busy_timeout(connection_.get(), kPatienceMilliseconds);
    if (status == SQLITE_OK) break;
    co_await sleep_out(patience.within(std::chrono::milliseconds(1)));
  }
  finish(work);
}

}  // namespace reckon
