#include "domain/tables/query.hpp"
#include "tests/fuzz/target.hpp"
#include "web/http/page.hpp"
#include "web/tables/definition_json.hpp"

namespace ordercast::fuzz {
namespace {

// Whatever follows a cursor's seal, it leads nowhere outside the query that it was made for.
void resume_a_table_query(std::string_view rest) {
  static const tables::Schema schema(tables::definition_in("readings", Json::parse(R"({
    "columns": {"device": "text", "name": "text", "time": "timestamp", "share": "double",
                "id": "uuid", "count": "bigint"},
    "partition_key": ["device"], "bucket": {"column": "time", "width": "day"},
    "clustering": [{"column": "time", "order": "desc"}, {"column": "name", "order": "desc"},
                   {"column": "share"}, {"column": "id"}, {"column": "count"}]})")));
  tables::Query query{.key = {{"device", std::string("d")}},
                      .from = parse_time("2026-01-01T00:00:00Z"),
                      .to = parse_time("2027-01-01T00:00:00Z"),
                      .reverse = rest.size() % 4 == 1};
  const tables::QueryPath whole = path_of(schema, query);
  query.cursor = cursor_at(whole, {});
  query.cursor.pop_back();
  query.cursor += rest;
  const auto [low, high] = byte_range("p", path_of(schema, query).slice);
  const auto [least, most] = byte_range("p", whole.slice);
  check(low >= least && high <= most, "a cursor stays within its query");
}

void read_a_cursor(std::string_view text) {
  const std::string kind = take_line(text);
  const Json parameters = parameters_of({{"cursor", std::string(text)}});
  const Fields query(parameters, {"cursor"});
  if (kind == "id") {
    const Uuid id = uuid_cursor_in(query);
    check(parse_uuid(format_uuid(id)) == id, "an id reads back");
  } else if (kind == "number") {
    check(number_cursor_in(query).value_or(0) >= 0, "a position is not negative");
  } else if (kind == "hex") {
    const auto name = hex_cursor_in<Label>(query);
    check(!name || name->text().size() * 2 == text.size(), "all of the text is read");
  } else {
    resume_a_table_query(text);
  }
}

const Target cursors("cursors",
                     {"id\n0190a1b2-c3d4-7e5f-8a6b-7c8d9e0f1a2b", "number\n9223372036854775807",
                      "hex\n6dc3bc67", "table\ni7ff9b3a1c0000000",
                      "table\nx7ff9b3a1c00000009e9dffff",
                      "table\nx7ff9b3a1c00000009effffbff8000000000000"},
                     read_a_cursor);

}  // namespace
}  // namespace ordercast::fuzz
