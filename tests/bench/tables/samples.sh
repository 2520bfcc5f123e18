# shellcheck shell=bash disable=SC2154,SC2034 # rig.sh and the suites share these variables
# Making telemetry samples, and sending them in batches of 1,000.

table=/v1/tables/telemetry_by_device_day

# Usage: make_samples DEVICES ROWS
make_samples() {
  rm -rf "$work/samples"
  mkdir "$work/samples"
  batches=$(($2 / 1000))
  awk -v folder="$work/samples" -v devices="$1" -v rows="$2" \
    -v start="$(($(date +%s) - 5 * $2 / $1))" -f "$bench/tables/samples.awk"
}

# The files of one client's batches. Usage: share_of CLIENT CLIENTS EXTENSION
share_of() { seq -f "$work/samples/%g.$3" "$1" "$2" $((batches - 1)); }

# Usage: send_to_service CLIENT CLIENTS
send_to_service() {
  share_of "$1" "$2" json |
    sed "s|.*|next\nurl $url$table/rows\ndata-binary @&\nheader \"Authorization: Bearer $key\"\nheader Expect:\nfail\nnoproxy *|" |
    tail -n +2 | curl -sS --fail-early --config - >/dev/null
}

# Sets $rate, in rows a second. Usage: load SIDE CLIENTS
load() {
  local began client senders=()
  sql postgres -c CHECKPOINT
  began=$(now_ms)
  for ((client = 0; client < $2; client++)); do
    "send_to_$1" "$client" "$2" &
    senders+=($!)
  done
  for client in "${senders[@]}"; do wait "$client"; done
  rate=$((batches * 1000 * 1000 / ($(now_ms) - began)))
}

check_rows() { [ "$1" = $((batches * 1000)) ] || fail "$1 rows are stored of $((batches * 1000))"; }
