#include "web/http/openapi.hpp"

#include <future>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <fmt/format.h>

#include "persistence/forms/json_form.hpp"
#include "web/http/openapi_errors.hpp"
#include "web/http/openapi_schemas.hpp"

namespace ordercast {
namespace {

// All the files as one, with each route tagged as its file is.
Json read_descriptions() {
  const std::initializer_list<std::pair<std::string_view, std::string_view>> files{
#include "openapi_files.inc"
  };
  Json all = Json::object();
  for (const auto& [name, text] : files) {
    Json file = parse_json(text);
    if (const Json tag = take_member(file, "tag"); !tag.is_null()) {
      all["tags"].push_back(tag);
      for (Json& route : file["routes"]) route["tags"] = Json::array({tag["name"]});
    }
    all.update(file, /*merge_objects=*/true);
  }
  return all;
}

// Registry clients differ on whether a path ends in a slash, so some routes stand twice.
bool is_twin(const Route& route, const Routes& routes) {
  return std::ranges::any_of(routes, [&](const Route& other) {
    return other.method == route.method && other.scope == route.scope &&
           route.path.ends_with('/') && other.path == route.path.substr(0, route.path.size() - 1);
  });
}

Json security_of(const Route& route) {
  Json ways = Json::array();
  if (!route.scope) return ways;
  const Json scopes = Json::array({enum_name(*route.scope)});
  ways.push_back(Json{{"apiKey", scopes}});
  if (route.path.starts_with("/registry")) ways.push_back(Json{{"apiKeyAsPassword", scopes}});
  return ways;
}

class OperationWriter {
 public:
  explicit OperationWriter(const Json& all)
      : schemas(all.at("schemas")), errors(all.at("errors")), all_(all) {}

  Json operation_for(const Route& route, const Json& own) {
    const Json described = with_traits(route, own);
    Json operation = operation_of(described);
    operation["security"] = security_of(route);
    add_path_parameters(operation, route, described.value("path", Json::object()));
    if (operation.contains("requestBody")) {
      operation["requestBody"]["description"] =
          fmt::format("At most {:g} MB.", double(route.body_bytes) / (1024 * 1024));
    }
    operation["responses"].update(errors.responses_for(described.at("errors")));
    return operation;
  }

  // What needs no route.
  Json operation_of(const Json& described) const {
    Json operation{{"operationId", described.at("id")}};
    for (const char* name : {"summary", "description", "tags"}) {
      if (described.contains(name)) operation[name] = described[name];
    }
    for (const char* place : {"query", "header"}) {
      const Json parameters = described.value(place, Json::object());
      for (const auto& [name, brief] : parameters.items()) {
        operation["parameters"].push_back(parameter(place, MarkedName(name), brief));
      }
    }
    if (described.contains("body")) operation["requestBody"] = request_body(described);
    for (const auto& [status, brief] : described.at("replies").items()) {
      operation["responses"][status] = reply(described, brief);
    }
    return operation;
  }

  SchemaSpeller schemas;
  ErrorCatalogue errors;

 private:
  // With the parameters and errors that it shares with others, by its own word or by its route.
  Json with_traits(const Route& route, Json described) const {
    std::vector<std::string> traits = described.value("is", std::vector<std::string>());
    traits.emplace_back("any");
    if (route.scope) traits.emplace_back(*route.scope == Scope::read ? "keyed" : "scoped");
    if (route.path.contains('{')) traits.emplace_back("addressed");
    if (route.method != "GET") traits.emplace_back("written");
    if (described.contains("query")) traits.emplace_back("queried");
    for (const std::string& name : traits) {
      Json trait = all_.at("traits").at(name);
      for (const Json& code : take_member(trait, "errors")) described["errors"].push_back(code);
      trait.update(described, /*merge_objects=*/true);
      described = std::move(trait);
    }
    return described;
  }

  // A parameter is described under its name and the segment before it, as in orders/{id}.
  void add_path_parameters(Json& operation, const Route& route, const Json& own) const {
    std::vector<std::string> segments;
    boost::split(segments, route.path, boost::is_any_of("/"));
    for (std::size_t at = 1; at < segments.size(); ++at) {
      const std::string& segment = segments[at];
      if (!segment.starts_with('{')) continue;
      const std::string key = segments[at - 1] + '/' + segment;
      operation["parameters"].push_back(
          parameter("path", MarkedName(segment.substr(1, segment.size() - 2)),
                    (own.contains(key) ? own : all_.at("path")).at(key)));
    }
  }

  Json parameter(const char* place, const MarkedName& marked, const Json& brief) const {
    Json schema = schemas.spell(brief);
    Json parameter{{"name", marked.name}, {"in", place}, {"required", !marked.is_optional}};
    parameter["description"] = take_member(schema, "description");
    if (!marked.is_optional || schema.contains("examples")) {
      parameter["example"] = schemas.example_of(schema);
    }
    schema.erase("examples");
    parameter["schema"] = std::move(schema);
    return parameter;
  }

  Json content(const std::string& media_type, Json schema) const {
    Json content;
    content[media_type]["example"] = schemas.example_of(schema);
    schema.erase("examples");
    content[media_type]["schema"] = std::move(schema);
    return content;
  }

  Json request_body(const Json& described) const {
    const Json schema = schemas.spell(described["body"]);
    // No body reads as an empty object.
    const Json whole = schemas.resolve(schema);
    const bool is_required = !whole.contains("properties") || whole.contains("required") ||
                             whole.contains("minProperties");
    return {{"required", is_required},
            {"content", content(described.value("body_type", "application/json"), schema)}};
  }

  Json reply(const Json& described, const Json& brief) const {
    if (brief.is_string()) return {{"description", brief}};
    Json schema = schemas.spell(brief);
    Json reply{{"description", take_member(schema, "description")}};
    reply["content"] = content(described.value("reply_type", "application/json"), schema);
    if (described.contains("reply_headers")) reply["headers"] = described["reply_headers"];
    return reply;
  }

  const Json& all_;
};

// `like` names a route whose description this one starts from.
Json description_of(const std::string& name, const Json& descriptions) {
  const Json& own = descriptions.at(name);
  if (!own.contains("like")) return own;
  Json described = description_of(own["like"], descriptions);
  described.update(own);
  return described;
}

}  // namespace

std::string openapi_document(const Routes& routes, const std::string& version) {
  const Json all = read_descriptions();
  OperationWriter writer(all);
  Json document = all.at("document");
  Json unmatched = all.at("routes");
  std::string drift;
  for (const Route& route : routes) {
    const std::string name = fmt::format("{} {}", route.method, route.path);
    if (unmatched.erase(name) == 1) {
      const std::string method =
          boost::to_lower_copy(std::string(route.method), std::locale::classic());
      document["paths"][route.path][method] =
          writer.operation_for(route, description_of(name, all["routes"]));
    } else if (!is_twin(route, routes)) {
      drift += name + " has no description in web/openapi. ";
    }
  }
  for (const auto& left : unmatched.items()) drift += left.key() + " is described but not served. ";
  if (!drift.empty()) throw std::logic_error(drift);

  for (const auto& [name, described] : all.at("webhooks").items()) {
    document["webhooks"][name]["post"] = writer.operation_of(described);
  }
  document["info"]["version"] = version;
  document["tags"] = all["tags"];
  document["components"]["schemas"] = writer.schemas.spell_named();
  document["components"].update(writer.errors.components());
  return document.dump();
}

Routes with_openapi(Routes routes, const std::string& version) {
  routes.push_back({"GET", "/openapi.json", std::nullopt});
  const std::shared_future<std::string> document =
      std::async(std::launch::deferred, openapi_document, routes, version);
  routes.back().handler = [document](const HttpRequest&, const Respond& respond) {
    respond({200, document.get()});
  };
  return routes;
}

}  // namespace ordercast
