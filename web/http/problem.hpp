#pragma once

#include <exception>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "domain/refusal.hpp"
#include "web/http/message.hpp"

namespace ordercast {

struct FieldError {
  // A JSON pointer into the body, or /NAME for a path or query parameter.
  std::string pointer;
  std::string detail;
};

// An RFC 9457 problem document. A handler throws it to answer with it.
struct Problem : std::exception {
  Problem(int status, std::string code, std::string detail, std::vector<FieldError> errors = {});

  const char* what() const noexcept override { return detail.c_str(); }
  HttpResponse response() const;
  // With the members of `extra` added to the document.
  HttpResponse response(nlohmann::json extra) const;

  int status;
  std::string code;
  std::string detail;
  std::vector<FieldError> errors;
};

Problem invalid_fields(std::vector<FieldError> errors);
Problem invalid_field(std::string pointer, std::string detail);
Problem not_found(std::string_view what);
Problem overloaded();
Problem problem_for(Refusal refusal);

// The answer to the exception being handled. What is not a Problem is logged and not shown.
HttpResponse response_to_current_exception();

}  // namespace ordercast
