#include "app/service/logging.hpp"

#include <nlohmann/json.hpp>
#include <spdlog/sinks/stdout_sinks.h>

#include "actors/runtime/census.hpp"
#include "actors/runtime/turn.hpp"
#include "domain/values/invalid_value.hpp"
#include "domain/values/time.hpp"
#include "persistence/system/log.hpp"

namespace ordercast {
namespace {

// It runs on the thread that logs, so it knows whose turn it is. A warning or error also becomes
// that actor's last error.
class JsonLines final : public spdlog::formatter {
 public:
  void format(const spdlog::details::log_msg& record, spdlog::memory_buf_t& out) override {
    const std::string message(record.payload.begin(), record.payload.end());
    nlohmann::ordered_json line{{"time", format_time(floor<Time::duration>(record.time))},
                                {"level", spdlog::level::to_string_view(record.level).data()},
                                {"message", message}};
    if (Turn* turn = Turn::current) {
      line["actor"] = turn->probe.kind.name + '/' + turn->probe.id;
      if (record.level >= spdlog::level::warn) turn->probe.note_error(message);
    }
    if (!Correlation::current.empty()) line["correlation_id"] = Correlation::current;
    out.append(line.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n');
  }

  std::unique_ptr<formatter> clone() const override { return std::make_unique<JsonLines>(); }
};

}  // namespace

void start_logging() {
  spdlog::set_default_logger(spdlog::stderr_logger_mt("ordercast"));
  spdlog::set_formatter(std::make_unique<JsonLines>());
}

void set_log_level(const std::string& name) {
  const spdlog::level::level_enum level = spdlog::level::from_str(name);
  if (level < spdlog::level::debug || level > spdlog::level::warn) {
    throw InvalidValue("must be debug, info or warning");
  }
  spdlog::set_level(level);
}

}  // namespace ordercast
