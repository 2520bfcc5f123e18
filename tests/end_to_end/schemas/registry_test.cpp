#include <csignal>

#include "persistence/system/crypto.hpp"
#include "tests/end_to_end/schemas/registry_client.hpp"

namespace ordercast::test {
namespace {

using testing::HasSubstr;

Json up_to(int most) {
  return {{"type", "integer"}, {"maximum", most}};
}

TEST_F(RegistryTest, GivesOneIdToOneSchemaHoweverItIsSpaced) {
  const int id = add("a", up_to(1)).body.at("id");
  const Json respaced{{"schema", "{ \"type\": \"integer\",\n \"maximum\": 1 }"}};
  EXPECT_EQ(service.post("/registry/subjects/a/versions", respaced).body["version"], 1);
  EXPECT_EQ(service.post("/registry/subjects/a", respaced).body["id"], id);
  EXPECT_EQ(add("b", up_to(1)).body["id"], id);
  EXPECT_NE(add("a", up_to(2)).body["id"], id);

  service.restart(SIGKILL);
  const std::string by_id = "/registry/schemas/ids/" + std::to_string(id);
  EXPECT_EQ(service.read(by_id)["schema"], up_to(1).dump());
  EXPECT_EQ(service.read(by_id + "/subjects"), Json::array({"a", "b"}));
  EXPECT_EQ(service.read("/registry/subjects/a/versions?unknown=1"), Json({1, 2}));
  EXPECT_EQ(service.read("/registry/subjects/order.placed/versions"), Json::array({1}));
  EXPECT_EQ(service.read("/registry/schemas?subjectPrefix=a&offset=1&limit=1").at(0)["version"], 2);
}

TEST_F(RegistryTest, AnswersWithConfluentsErrorCodes) {
  add("a", up_to(1));
  EXPECT_EQ(error_code(service.get("/registry/subjects/none/versions")), 40401);
  EXPECT_EQ(error_code(service.get("/registry/subjects/a/versions/2")), 40402);
  EXPECT_EQ(error_code(service.get("/registry/subjects?limit=ten")), 422);
  EXPECT_EQ(error_code(service.get("/registry/subjects?deleted=yes")), 422);
  EXPECT_EQ(service.read("/registry/subjects/a/versions?deleted=False&limit=-1"), Json::array({1}));
  EXPECT_EQ(error_code(service.get("/registry/schemas/ids/99999999999")), 40403);
  EXPECT_EQ(error_code(service.post("/registry/subjects/a", submission(up_to(2)))), 40403);
  EXPECT_EQ(error_code(service.get("/registry/config/a")), 40408);
  EXPECT_EQ(error_code(add("a", {{"type", "record"}})), 42201);
  EXPECT_EQ(error_code(service.post("/registry/subjects/a/versions",
                                    {{"schemaType", "AVRO"}, {"schema", "{}"}})),
            42201);
  EXPECT_EQ(error_code(service.get("/registry/subjects/a/versions/0")), 42202);
  EXPECT_EQ(error_code(configure("a", {{"compatibility", "SIDEWAYS"}})), 42203);
  EXPECT_EQ(error_code(add("a%00%FF", up_to(1))), 42208);

  const Response refused = add("a", up_to(0));
  EXPECT_EQ(refused.status, 409);
  EXPECT_EQ(error_code(refused), 40901);
  EXPECT_EQ(refused.header("Content-Type"), "application/vnd.schemaregistry.v1+json");
  EXPECT_EQ(refused.body["findings"][0]["witness"], 1);
  EXPECT_THAT(refused.body["message"], HasSubstr("MAXIMUM_DECREASED at #/maximum"));
}

TEST_F(RegistryTest, ChecksEachLevelInItsDirectionsAndAsFarBackAsItSays) {
  configure("a", {{"compatibility", "none"}});
  for (const int most : {1, 9, 5}) ASSERT_EQ(add("a", up_to(most)).status, 200);
  const std::map<std::string, std::vector<int>> passing{
      {"NONE", {1, 3, 5, 7, 9}}, {"BACKWARD", {5, 7, 9}},     {"BACKWARD_TRANSITIVE", {9}},
      {"FORWARD", {1, 3, 5}},    {"FORWARD_TRANSITIVE", {1}}, {"FULL", {5}},
      {"FULL_TRANSITIVE", {}}};
  for (const auto& [level, expected] : passing) {
    EXPECT_EQ(configure("a", {{"compatibility", level}}).body, Json({{"compatibility", level}}));
    std::vector<int> passed;
    for (const int most : {1, 3, 5, 7, 9}) {
      const Response response =
          service.post("/registry/compatibility/subjects/a/versions/", submission(up_to(most)));
      if (response.body.at("is_compatible")) passed.push_back(most);
    }
    EXPECT_EQ(passed, expected) << level;
  }
  EXPECT_TRUE(service.post("/registry/compatibility/subjects/a/versions/2", submission(up_to(9)))
                  .body.at("is_compatible"));
}

TEST_F(RegistryTest, LetsAnOptionalFieldInUnlessItIsStrict) {
  const Json wider{{"type", "object"}, {"properties", {{"n", up_to(1)}}}};
  for (const char* subject : {"a", "b"}) add(subject, {{"type", "object"}});
  EXPECT_EQ(add("a", wider).status, 200);
  ASSERT_EQ(configure("", {{"compatibilityPolicy", "STRICT"}}).status, 200);
  EXPECT_EQ(add("b", wider).status, 409);
  EXPECT_EQ(service.read("/registry/config/b?defaultToGlobal=true"),
            Json({{"compatibilityLevel", "BACKWARD"}, {"compatibilityPolicy", "STRICT"}}));
}

TEST_F(RegistryTest, FollowsReferencesAndKeepsWhatTheyNeed) {
  for (const int most : {5, 9}) add("count", up_to(most));
  const auto add_list_of = [&](int version) {
    Json body = submission({{"items", {{"$ref", "count.json"}}}});
    body["references"] = {{{"name", "count.json"}, {"subject", "count"}, {"version", version}}};
    return service.post("/registry/subjects/list/versions", body);
  };
  const Json id = add_list_of(2).body.at("id");
  EXPECT_EQ(add_list_of(1).body["findings"][0]["witness"], Json::array({9}));
  EXPECT_EQ(error_code(add_list_of(3)), 42201);
  EXPECT_EQ(service.read("/registry/subjects/count/versions/2/referencedby"), Json::array({id}));
  EXPECT_EQ(error_code(remove("count")), 42206);
  EXPECT_EQ(service.read("/registry/subjects/count/versions"), Json({1, 2}));
}

TEST_F(RegistryTest, HidesAVersionBeforeItErasesIt) {
  const std::string by_id = "/registry/schemas/ids/" + add("a", up_to(1)).body.at("id").dump();
  add("a", up_to(2));
  EXPECT_EQ(error_code(remove("a/versions/1?permanent=true")), 40407);
  EXPECT_EQ(remove("a/versions/1").body, 1);
  EXPECT_EQ(error_code(remove("a/versions/1")), 40406);
  EXPECT_EQ(service.get(by_id).status, 200);
  EXPECT_EQ(error_code(remove("a?permanent=true")), 40405);
  EXPECT_EQ(remove("a").body, Json::array({2}));
  EXPECT_EQ(error_code(service.get("/registry/subjects/a/versions")), 40401);
  EXPECT_EQ(remove("a?permanent=true").body, Json({1, 2}));
  EXPECT_EQ(service.get(by_id).status, 404);
  EXPECT_EQ(error_code(remove("order.placed")), 42205);
}

TEST_F(RegistryTest, PointsOutAPoorNameAndRefusesASecondSpelling) {
  EXPECT_THAT(add("order.canceled", up_to(1)).body["warnings"][0]["message"],
              HasSubstr("order.cancelled"));
  EXPECT_EQ(error_code(add("Order.Placed", up_to(1))), 42208);
  EXPECT_FALSE(add("shop.orders-value", up_to(1)).body.contains("warnings"));
}

TEST_F(RegistryTest, TakesTheKeyAsABasicPasswordThereAndNowhereElse) {
  const auto status_of = [&](const std::string& route, const std::string& password) {
    const ApiClient client{{service.address.url, ""}};
    return client
        .start("GET", route, "", {{"Authorization", "Basic " + to_base64("any:" + password)}})
        .get()
        .status;
  };
  EXPECT_EQ(status_of("/registry/subjects", admin_key), 200);
  EXPECT_EQ(status_of("/registry/subjects", "wrong"), 401);
  EXPECT_EQ(status_of("/v1/orders", admin_key), 401);
}

}  // namespace
}  // namespace ordercast::test
