# shellcheck shell=bash disable=SC2034,SC2154 # it shares variables with rig.sh and the suites
# nginx as a webhook receiver. Knob: SINK_PORT (18300, and the next two).

: "${SINK_PORT:=18300}"
declare -A receivers=(
  [healthy]=http://127.0.0.1:$SINK_PORT
  [hung]=http://127.0.0.1:$((SINK_PORT + 1))
  [absent]=http://127.0.0.1:$((SINK_PORT + 2))
)

# Usage: start_sink NAME
start_sink() {
  cat >"$work/$1.conf" <<END
daemon off; master_process off; pid $1.pid; error_log stderr;
events { worker_connections 8192; }
http {
  access_log off; keepalive_requests 10000000;
  client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
  server { listen ${receivers[$1]#http://}; location / { return 204; } location /count { stub_status; } }
}
END
  start "$1" /usr/sbin/nginx -p "$work" -e stderr -c "$1.conf"
  await curl -fs --noproxy '*' "${receivers[$1]}"
}

requests_seen() { curl -fs --noproxy '*' "${receivers[healthy]}/count" | awk 'NR == 3 { print $3 }'; }

# Sets $endpoint. Usage: subscribe RECEIVER [MORE_SETTINGS]
subscribe() {
  endpoint=/v1/webhook-endpoints/$(
    api /v1/webhook-endpoints -d "{\"url\": \"${receivers[$1]}/hook\"${2:+, $2}}" | jq -r .id)
}
