#include "web/http/problem.hpp"

#include <nlohmann/json.hpp>

#include "persistence/database/database.hpp"
#include "persistence/outbox/retention.hpp"
#include "persistence/system/log.hpp"
#include "web/http/wrong_method.hpp"

namespace ordercast {
namespace {

const char* title_of(int status) {
  switch (status) {
    case 400:
      return "Bad Request";
    case 401:
      return "Unauthorized";
    case 402:
      return "Payment Required";
    case 403:
      return "Forbidden";
    case 404:
      return "Not Found";
    case 405:
      return "Method Not Allowed";
    case 409:
      return "Conflict";
    case 410:
      return "Gone";
    case 413:
      return "Content Too Large";
    case 422:
      return "Unprocessable Content";
    case 431:
      return "Request Header Fields Too Large";
    case 503:
      return "Service Unavailable";
    default:
      return "Internal Server Error";
  }
}

// Lost connections, exhausted resources, shutdowns and rolled-back conflicts.
bool may_pass(const DatabaseError& error) {
  const std::string kind = error.sqlstate.substr(0, 2);
  return kind == "08" || kind == "40" || kind == "53" || kind == "57" || kind == "58";
}

// Once a second, however many requests meet it.
void log_outage(const DatabaseError& error) {
  static std::atomic<std::time_t> last_logged = 0;
  const std::time_t now = std::time(nullptr);
  if (last_logged.exchange(now) != now) spdlog::error("requests are failing: {}", error.what());
}

}  // namespace

Problem::Problem(int status, std::string code, std::string detail, std::vector<FieldError> errors)
    : status(status), code(std::move(code)), detail(std::move(detail)), errors(std::move(errors)) {}

HttpResponse Problem::response() const {
  return response(nlohmann::json::object());
}

HttpResponse Problem::response(nlohmann::json extra) const {
  nlohmann::json document = std::move(extra);
  document["type"] = "about:blank";
  document["title"] = title_of(status);
  document["status"] = status;
  document["code"] = code;
  document["detail"] = detail;
  for (const FieldError& error : errors) {
    document["errors"].push_back({{"pointer", error.pointer}, {"detail", error.detail}});
  }
  // A pointer can hold the name of a query parameter, which need not be UTF-8.
  return {status, document.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)};
}

Problem invalid_fields(std::vector<FieldError> errors) {
  const FieldError& first = errors.at(0);
  std::string detail = (first.pointer.empty() ? "The body" : first.pointer) + ' ' + first.detail;
  return {422, "invalid_request", std::move(detail), std::move(errors)};
}

Problem invalid_field(std::string pointer, std::string detail) {
  return invalid_fields({{std::move(pointer), std::move(detail)}});
}

Problem not_found(std::string_view what) {
  return {404, "not_found", "There is no such " + std::string(what) + '.'};
}

Problem overloaded() {
  return {503, "overloaded", "Too many requests are waiting. Nothing was done; send it again."};
}

HttpResponse response_to_current_exception() {
  try {
    throw;
  } catch (const WrongMethod& problem) {
    HttpResponse response = problem.response();
    response.headers.emplace_back("Allow", problem.allowed);
    return response;
  } catch (const Problem& problem) {
    return problem.response();
  } catch (const EventsRemoved& removed) {
    return Problem(410, "events_removed", removed.what()).response();
  } catch (const std::exception& error) {
    const auto* database_error = dynamic_cast<const DatabaseError*>(&error);
    if (database_error != nullptr && may_pass(*database_error)) {
      log_outage(*database_error);
      return Problem(503, "unavailable", "The database is unavailable. Try again.").response();
    }
    spdlog::error("a request failed: {}", error.what());
    return Problem(500, "internal_error", "The service's log has the cause.").response();
  }
}

}  // namespace ordercast
