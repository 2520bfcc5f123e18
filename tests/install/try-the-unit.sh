#!/usr/bin/env bash
# Runs inside a booted tree that has the package, and follows docs/install.md.
set -euo pipefail
exec >/srv/unit.log 2>&1
trap 'journalctl --unit ordercast --output cat' EXIT

as_service() { runuser -u ordercast -- ordercast "$@" --config /etc/ordercast/ordercast.toml; }
await_writer() { curl --silent --fail --retry 30 --retry-all-errors --retry-delay 1 "localhost:$1/readyz"; }

systemd-analyze verify --man=no ordercast.service
systemd-analyze security ordercast.service | tail -1

rm -rf /var/lib/ordercast
systemctl enable --now ordercast
await_writer 8420
[ "$(systemctl show --property=NRestarts --value ordercast)" = 0 ]
as_service keys create --name admin --scope admin >/srv/key
/srv/take-an-order.sh /srv/key
as_service backup /var/lib/ordercast/shop.backup
[[ $(journalctl --unit ordercast) != *oc_* ]]

# A crash and an upgrade each bring a new process, with the orders and the key still there.
for disturbance in 'systemctl kill --kill-whom=main --signal=KILL ordercast' "dpkg --install $(echo /srv/*.deb)"; do
  before=$(systemctl show --property=MainPID ordercast)
  $disturbance
  /srv/take-an-order.sh /srv/key
  [ "$(systemctl show --property=MainPID ordercast)" != "$before" ]
done
as_service audit

mkdir -p /run/systemd/system/ordercast.service.d
cat >/run/systemd/system/ordercast.service.d/port.conf <<END
[Service]
Environment=ORDERCAST_LISTEN=127.0.0.1:80
CapabilityBoundingSet=CAP_NET_BIND_SERVICE
AmbientCapabilities=CAP_NET_BIND_SERVICE
END
systemctl daemon-reload
systemctl restart ordercast
await_writer 80

dpkg --purge ordercast
[ "$(systemctl is-active ordercast)" = inactive ]
test -d /var/lib/ordercast/postgres/cluster
touch /srv/passed
