#!/usr/bin/env bash
# Checking, registering and enforcing schemas, and reading events through a conversion.
# shellcheck source=tests/bench/support/rig.sh
source "$(dirname "$0")/support/rig.sh"

# The median of nine runs. The last output is left in $work/output. Usage: time_nine LABEL COMMAND...
time_nine() {
  local began
  echo "$1: $(for _ in {1..9}; do
    began=${EPOCHREALTIME/./}
    "${@:2}" >"$work/output" || true
    echo $((${EPOCHREALTIME/./} - began))
  done | median | awk '{ printf "%.1f", $1 / 1000 }') ms"
}
expect() { grep -q "$1" "$work/output" || fail "expected $1 in: $(head -c 300 "$work/output")"; }

# Usage: object_of PROPERTY_COUNT LAST_MAX_LENGTH
object_of() {
  jq -nc --argjson count "$1" --argjson last "$2" '{type: "object", properties: [range($count)
    | {"p\(.)": {type: "string", maxLength: (if . == $count - 1 then $last else 99 end)}}] | add}'
}
submission() { jq -c '{schemaType: "JSON", schema: tojson}' "$1"; }

start_service
for count in 10 10000; do
  object_of $count 99 >"$work/old.json"
  object_of $count 98 >"$work/new.json"
  time_nine "schemas check, $count properties, with a witness" \
    "$ordercast" schemas check "$work/old.json" "$work/new.json"
  expect 'writer accepts'
  submission "$work/old.json" | api "/registry/subjects/s$count/versions" -d @- >/dev/null
  submission "$work/new.json" >"$work/body.json"
  time_nine "the same through /registry" \
    api "/registry/compatibility/subjects/s$count/versions" -d "@$work/body.json"
  expect 'writer accepts'
done

factory=$bench/../../docs/examples/factory
api /v1/tables/telemetry -X PUT -d "@$factory/telemetry_by_device_day.json" >/dev/null
type=$(jq -r '.feeds[0].record' "$factory/telemetry_by_device_day.json")
jq -nc '{records: [range(1000) | {id: "r\(.)", time: (now | todate),
  data: {tenant: "t", device: "d\(.)", temperature: 20.5}}]}' >"$work/records.json"
time_nine "1,000 records without a schema" api "/v1/records/$type" -d "@$work/records.json"
jq -n '{type: "object", required: ["tenant", "device"], properties: {tenant: {type: "string"},
  device: {type: "string", pattern: "^d[0-9]+$"}, temperature: {type: "number", maximum: 200}}}' |
  submission - | api "/registry/subjects/$type/versions" -d @- >/dev/null
time_nine "1,000 records with one" api "/v1/records/$type" -d "@$work/records.json"
expect '"records":1000'

stock_up 1
place_orders 1 16 2
await readers_have_caught_up
page="/v1/events?type=order.placed&limit=1000"
time_nine "1,000 events as stored" api "$page"
no_proxy=127.0.0.1 ORDERCAST_URL=$url ORDERCAST_API_KEY=$key \
  "$bench/../../docs/examples/nested_customer.sh" add >/dev/null
time_nine "1,000 events converted" api "$page"
expect '"customer":{'
time_nine "/asyncapi.json" api /asyncapi.json
