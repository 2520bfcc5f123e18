#include "app/demo/sensors.hpp"

#include <array>
#include <cmath>
#include <map>

#include "persistence/system/clock.hpp"
#include "persistence/system/new_uuid.hpp"

namespace ordercast::demo {
namespace {

const std::map<std::string, std::string_view> table_files{
#include "factory_tables.inc"
#include "persistence/forms/json_tree.hpp"
};

struct Device {
  const char* name;
  int seconds_between_samples;
  double degrees;
  double rpm;
};

// The conveyor reports most often, which makes it the hot partition.
constexpr std::array<Device, 4> devices{{{"conveyor-1", 1, 48, 1180},
                                         {"packer-1", 3, 36, 420},
                                         {"cold-room", 5, 4, 860},
                                         {"dock-door", 10, 14, 90}}};

nlohmann::json record_of(Time time, const char* device, nlohmann::json data) {
  data.update({{"tenant", "north"}, {"device", device}});
  return {{"id", format_uuid(new_uuid())}, {"time", format_time(time)}, {"data", std::move(data)}};
}

}  // namespace

Sensors::Sensors(Tour& tour) : tour_(tour) {
  for (const auto& [file, definition] : table_files) {
    tour_.call("PUT", "/v1/tables/" + file.substr(0, file.find('.')), parse_json(definition));
  }
  nlohmann::json records;
  for (std::chrono::seconds past(-300); past.count() < 0; ++past) sample(past, records);
  tour_.call("POST", "/v1/records/sample", {{"records", records}});
  tour_.tell("The warehouse's sensors report into wide tables. Plot one:",
             "/tables/telemetry_by_device_day");
}

void Sensors::act(Moment now) {
  const auto seconds = std::chrono::floor<std::chrono::seconds>(now);
  if (seconds != now) return;
  nlohmann::json records;
  sample(seconds, records);
  tour_.post("/v1/records/sample", {{"records", records}});
  if (seconds.count() % 45 != 0) return;
  const nlohmann::json jam =
      record_of(system_time(), devices[0].name,
                {{"line", "packing"}, {"code", "jam"}, {"downtime_seconds", 5 + random_() % 30}});
  tour_.post("/v1/records/alarm", {{"records", nlohmann::json::array({jam})}});
}

void Sensors::sample(std::chrono::seconds since_start, nlohmann::json& records) {
  const Time time = system_time() + std::min(since_start, std::chrono::seconds(0));
  const auto reading = [&](double usual, double period) {
    const double drift = 0.08 * std::sin(static_cast<double>(since_start.count()) / period);
    return std::round(10 * usual * std::normal_distribution(1 + drift, 0.008)(random_)) / 10;
  };
  for (const Device& device : devices) {
    if (since_start.count() % device.seconds_between_samples != 0) continue;
    records.push_back(record_of(time, device.name,
                                {{"temperature", reading(device.degrees, 40)},
                                 {"metric", {{"rpm", reading(device.rpm, 13)}}}}));
  }
}

}  // namespace ordercast::demo
