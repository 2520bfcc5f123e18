#!/usr/bin/env bash
# What being watched costs the orders, and how long the console's requests take among many actors.
# shellcheck source=tests/bench/support/rig.sh
source "$(dirname "$0")/support/rig.sh"

# As four open pages of the console do, one of which follows a trace of the hot SKU.
watch_everything() {
  local path
  while sleep 1; do
    for path in overview topology alarms attention actors 'actors?sort=mailbox' \
      actors/inventory/S1 actors/inventory/S1/messages "orders/$1/waterfall"; do
      echo "url = $url/v1/$path"
    done | api /metrics --config - >/dev/null
  done
}

act_on_hot_sku() {
  api /v1/actors/inventory/S1/actions -d "{\"action\": \"$1\", \"confirm\": true}" >/dev/null
}

newest_order() { api '/v1/orders?limit=1' | jq -r '.data[0].id'; }

# Prints the median of 21 requests, in milliseconds. Usage: time_of PATH
time_of() {
  local try
  for ((try = 0; try < 21; try++)); do api "$1" -o /dev/null -w '%{time_total}\n'; done |
    median | awk '{ printf "%.1f", $1 * 1000 }'
}

start_service
stock_up 1
place_orders 1 256 2
plain=0 watched=0
for ((round = 0; round < 8; round++)); do
  # Which goes first alternates, because the tables grow.
  for is_watched in $((round % 2)) $((1 - round % 2)); do
    if ((is_watched)); then
      act_on_hot_sku trace
      start watcher watch_everything "$(newest_order)"
    fi
    place_orders 1 256 3
    if ((is_watched)); then
      stop "$pid"
      act_on_hot_sku untrace
      watched=$((watched + answered))
    else
      plain=$((plain + answered))
    fi
    await readers_have_caught_up
  done
done
echo "inspection: watched, $(ratio $watched $plain)x the $((plain / 24)) orders/s unwatched"

version=$(api /v1/actors/inventory/S1 | jq .version)
echo "inspection, among $version orders: a waterfall $(time_of "/v1/orders/$(newest_order)/waterfall") ms," \
  "the hot SKU's middle version $(time_of "/v1/actors/inventory/S1/versions/$((version / 2))") ms"

seq -f 'K%.0f,5' 200000 | sed '1i sku,on_hand' |
  api /v1/stock/imports -H 'Content-Type: text/csv' --data-binary @- >/dev/null
await readers_have_caught_up
echo "inspection, 200,000 SKUs of which $(api '/v1/actors?kind=inventory' | jq .total) run:" \
  "sorted list $(time_of '/v1/actors?sort=busy') ms, search $(time_of '/v1/actors?search=k1999') ms," \
  "stored list $(time_of '/v1/actors?kind=inventory&stored=true&search=K15') ms," \
  "one actor $(time_of /v1/actors/inventory/K199999) ms"
