#pragma once

#include <set>
#include <string>

#include <nlohmann/json.hpp>

namespace ordercast {

// Every error code, as OpenAPI responses that operations share. A code of digits is the registry's.
class ErrorCatalogue {
 public:
  // `described` gives each code's meaning under its status. The business rules' refusals are added.
  explicit ErrorCatalogue(const nlohmann::json& described);

  // By status.
  nlohmann::json responses_for(const std::set<std::string>& codes);
  // What those responses refer to.
  const nlohmann::json& components() const { return components_; }

 private:
  void add(int status, const std::string& code, const std::string& meaning);
  nlohmann::json response_for(const std::string& status, const nlohmann::json& codes) const;

  nlohmann::json statuses_;
  nlohmann::json components_;
};

}  // namespace ordercast
