#include "web/http/openapi_errors.hpp"

#include "persistence/forms/descriptions.hpp"
#include "persistence/forms/json_form.hpp"
#include "web/http/problem.hpp"

namespace ordercast {
namespace {

bool is_registry_code(const std::string& code) {
  return code.find_first_not_of("0123456789") == std::string::npos;
}

Json reference_to(const std::string& component) {
  return {{"$ref", "#/components/" + component}};
}

Json schema_with(const char* name, const char* member, const char* type, const Json& codes) {
  Json narrowed{{"type", "object"}};
  narrowed["properties"][member] = {{"type", type}, {"enum", codes}};
  return {{"allOf", Json::array({reference_to(std::string("schemas/") + name), narrowed})}};
}

}  // namespace

ErrorCatalogue::ErrorCatalogue(const Json& described) {
  for (const auto& [status, codes] : described.items()) {
    for (const auto& [code, meaning] : codes.items()) add(std::stoi(status), code, meaning);
  }
  boost::mp11::mp_for_each<boost::describe::describe_enumerators<Refusal>>([&](auto refusal) {
    const Problem problem = problem_for(refusal.value);
    add(problem.status, problem.code, problem.detail);
  });
}

void ErrorCatalogue::add(int status, const std::string& code, const std::string& meaning) {
  statuses_[code] = std::to_string(status);
  components_["examples"][code] = {
      {"summary", meaning},
      {"value", is_registry_code(code)
                    ? Json{{"error_code", std::stoi(code)}, {"message", meaning}}
                    : parse_json(Problem(status, code, meaning).response().body)}};
}

Json ErrorCatalogue::response_for(const std::string& status, const Json& codes) const {
  constexpr const char* problem = "application/problem+json";
  constexpr const char* registry = "application/vnd.schemaregistry.v1+json";
  Json response;
  Json names;
  Json numbers;
  std::string meanings;
  for (const std::string code : codes) {
    const bool is_number = is_registry_code(code);
    is_number ? numbers.push_back(std::stoi(code)) : names.push_back(code);
    response["content"][is_number ? registry : problem]["examples"][code] =
        reference_to("examples/" + code);
    meanings += "- `" + code + "`: " + components_["examples"][code].value("summary", "") + '\n';
  }
  response["description"] = meanings;
  if (!names.empty()) {
    response["content"][problem]["schema"] = schema_with("Problem", "code", "string", names);
  }
  if (!numbers.empty()) {
    response["content"][registry]["schema"] =
        schema_with("RegistryError", "error_code", "integer", numbers);
  }
  if (status == "503") response["headers"]["Retry-After"] = reference_to("headers/Retry-After");
  return response;
}

Json ErrorCatalogue::responses_for(const std::set<std::string>& codes) {
  Json by_status;
  for (const std::string& code : codes)
    by_status[statuses_.at(code).get<std::string>()].push_back(code);
  Json responses;
  for (const auto& [status, its_codes] : by_status.items()) {
    std::string name = status;
    for (const std::string code : its_codes) name += '.' + code;
    Json& shared = components_["responses"][name];
    if (shared.is_null()) shared = response_for(status, its_codes);
    responses[status] = reference_to("responses/" + name);
  }
  return responses;
}

}  // namespace ordercast
