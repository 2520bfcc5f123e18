#!/usr/bin/env bash
# A factory's telemetry, alarms and device state in four wide tables, against a running ordercast.
# Usage: ORDERCAST_API_KEY=<admin key> [ORDERCAST_URL=http://127.0.0.1:8420] run.sh
set -euo pipefail
cd "$(dirname "$0")"

call() {
  curl --silent --show-error --fail-with-body --request "$1" \
    --header "Authorization: Bearer ${ORDERCAST_API_KEY:?set it to an admin key}" \
    --json "$3" "${ORDERCAST_URL:-http://127.0.0.1:8420}$2"
  echo
}

start=$(date +%s)
ago() { date --utc --date "@$((start - $1))" +%FT%TZ; }

echo "# Declare one table for each question"
for definition in *.json; do
  table=${definition%.json}
  call PUT "/v1/tables/$table" "@$definition" >/dev/null
  echo "$table"
done

echo "# Post samples; the oldest arrives last"
call POST /v1/records/sample '{"records": [
  {"id": "s2", "time": "'"$(ago 10)"'", "data":
    {"tenant": "acme", "device": "press-1", "temperature": 71.5, "metric": {"rpm": 1180}}},
  {"id": "s3", "time": "'"$(ago 5)"'", "data":
    {"tenant": "acme", "device": "press-1", "temperature": 93.5, "metric": {"rpm": 1210}}},
  {"id": "s4", "time": "'"$(ago 5)"'", "data":
    {"tenant": "acme", "device": "oven-2", "temperature": 180}},
  {"id": "s1", "time": "'"$(ago 86400)"'", "data":
    {"tenant": "acme", "device": "press-1", "temperature": 64, "metric": {"oil_bar": 3.5}}}]}'

echo "# Post two alarms, and then again, as a gateway does that got no answer"
alarms='{"records": [
  {"id": "a1", "time": "'"$(ago 4)"'", "data": {"tenant": "acme", "line": "line-a",
    "device": "press-1", "code": "overheat", "downtime_seconds": 120}},
  {"id": "a2", "time": "'"$(ago 4)"'", "data": {"tenant": "acme", "line": "line-a",
    "device": "oven-2", "code": "door_open", "downtime_seconds": 30}}]}'
call POST /v1/records/alarm "$alarms"
call POST /v1/records/alarm "$alarms"

echo "# The latest 100 samples of press-1"
call POST /v1/tables/telemetry_by_device_day/query \
  '{"key": {"tenant_id": "acme", "device_id": "press-1"}, "limit": 100}'

echo "# The alarms of line-a"
call POST /v1/tables/alarms_by_line_day/query '{"key": {"tenant_id": "acme", "line_id": "line-a"}}'

echo "# The alarms of press-1"
call POST /v1/tables/alarms_by_device_day/query \
  '{"key": {"tenant_id": "acme", "device_id": "press-1"}}'

echo "# Downtime of line-a by day"
call POST /v1/tables/alarms_by_line_day/totals '{"key": {"tenant_id": "acme", "line_id": "line-a"}}'

echo "# The state of every device"
call POST /v1/tables/device_state_by_tenant/query '{"key": {"tenant_id": "acme"}}'
