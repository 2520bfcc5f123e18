#pragma once

#include <stdexcept>
#include <string>

#include "persistence/compatibility/compatibility.hpp"

namespace ordercast::schemas {

// Confluent's numbers. The first three digits are the HTTP status.
enum class ErrorCode {
  subject_not_found = 40401,
  version_not_found = 40402,
  schema_not_found = 40403,
  subject_soft_deleted = 40404,
  subject_not_soft_deleted = 40405,
  version_soft_deleted = 40406,
  version_not_soft_deleted = 40407,
  subject_not_configured = 40408,
  incompatible = 40901,
  invalid_schema = 42201,
  invalid_version = 42202,
  invalid_level = 42203,
  not_permitted = 42205,
  still_needed = 42206,
  invalid_subject = 42208,
};

struct RegistryError : std::runtime_error {
  RegistryError(ErrorCode code, const std::string& message, std::vector<Finding> findings = {})
      : std::runtime_error(message), code(code), findings(std::move(findings)) {}

  ErrorCode code;
  std::vector<Finding> findings;
};

inline void refuse_unless_compatible(const Verdict& verdict, ErrorCode code, std::string message) {
  if (verdict.is_compatible()) return;
  for (const Finding& finding : verdict.refusals) message += ' ' + finding.message;
  throw RegistryError(code, message, verdict.refusals);
}

}  // namespace ordercast::schemas
