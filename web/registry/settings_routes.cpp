#include "persistence/registry/settings.hpp"
#include "web/registry/registry_call.hpp"

namespace ordercast::schemas {
namespace {

Json get_settings(const RegistryCall& call) {
  const std::string subject = call.subject();
  if (!subject.empty() && !call.flag("defaultToGlobal") &&
      !has_own_settings(call.database, subject)) {
    throw RegistryError(ErrorCode::subject_not_configured,
                        "The subject has no settings of its own. Add defaultToGlobal=true.");
  }
  const Settings settings = settings_in_force(call.database, subject);
  return {{"compatibilityLevel", name_of(*settings.level)},
          {"compatibilityPolicy", name_of(*settings.policy)}};
}

Json put_settings(const RegistryCall& call) {
  const Json body = parse_body(call.http.body);
  Settings settings;
  try {
    const Fields fields = Fields::open(body, "");
    // Some clients send back the name under which they read it.
    settings = {fields.read(fields.find("compatibility") ? "compatibility" : "compatibilityLevel",
                            [](const Json& value) { return level_named(string_in(value)); }),
                fields.read("compatibilityPolicy",
                            [](const Json& value) { return policy_named(string_in(value)); })};
    if (!settings.level && !settings.policy) {
      fields.refuse("compatibility", "or /compatibilityPolicy is required");
    }
  } catch (const Problem& problem) {
    throw RegistryError(ErrorCode::invalid_level, problem.detail);
  }
  change_settings(call.database, call.subject(), settings);
  Json view;
  if (settings.level) view["compatibility"] = name_of(*settings.level);
  if (settings.policy) view["compatibilityPolicy"] = name_of(*settings.policy);
  return view;
}

Json remove_settings(const RegistryCall& call) {
  Json former = get_settings(call);
  delete_settings(call.database, call.subject());
  return former;
}

Json get_mode(const RegistryCall&) {
  return {{"mode", "READWRITE"}};
}

}  // namespace

std::vector<RegistryRoute> settings_routes() {
  std::vector<RegistryRoute> routes{{"GET", "/registry/mode", Scope::read, get_mode},
                                    {"GET", "/registry/mode/{subject}", Scope::read, get_mode}};
  for (const char* path : {"/registry/config", "/registry/config/", "/registry/config/{subject}"}) {
    routes.insert(routes.end(), {{"GET", path, Scope::read, get_settings},
                                 {"PUT", path, Scope::admin, put_settings},
                                 {"DELETE", path, Scope::admin, remove_settings}});
  }
  return routes;
}

}  // namespace ordercast::schemas
