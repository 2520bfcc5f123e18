#pragma once

#include "tests/support/service/receiver.hpp"

namespace ordercast::test {

class RegistryTest : public WebhookTest {
 protected:
  static Json submission(const Json& schema) {
    return {{"schemaType", "JSON"}, {"schema", schema.dump()}};
  }
  static int error_code(const Response& response) { return response.body.value("error_code", 0); }

  Response add(const std::string& subject, const Json& schema) const {
    return service.post("/registry/subjects/" + subject + "/versions", submission(schema));
  }
  Response configure(const std::string& subject, const Json& settings) const {
    return service.send("PUT", "/registry/config/" + subject, settings);
  }
  Response remove(const std::string& under_subjects) const {
    return service.send("DELETE", "/registry/subjects/" + under_subjects, Json::object());
  }
  Json latest_schema(const std::string& subject) const {
    return service.read("/registry/subjects/" + subject + "/versions/latest/schema");
  }
};

}  // namespace ordercast::test
