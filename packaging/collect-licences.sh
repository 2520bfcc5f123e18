#!/usr/bin/env bash
# Copies the licences of the libraries that are compiled into build/ordercast.
# Usage: collect-licences.sh FOLDER
set -euo pipefail
folder=$(realpath "$1")
cd "$(dirname "$0")/.."

# The packages whose headers the compiler read. The C library asks for no notice.
ninja -C build -t deps | awk '/^[^ ]/ { is_test = /^tests\// } !is_test && /^ +\/usr\/include/ { print $1 }' |
  sort -u | xargs realpath -s | xargs dpkg-query --search | cut -d: -f1 | sort -u |
  grep -vE '^(libc6|linux-libc)-' |
  while read -r package; do cp "/usr/share/doc/$package/copyright" "$folder/$package.txt"; done

cat >"$folder/libstdc++.txt" <<END
/usr/lib/ordercast/libstdc++.so.6 is from GCC $(c++ -dumpfullversion), whose source is at https://gcc.gnu.org.
It is under the GPL, version 3 (/usr/share/common-licenses/GPL-3), with the GCC Runtime Library
Exception.
END

grep -qx 'ORDERCAST_CASSANDRA:BOOL=ON' build/CMakeCache.txt || exit 0
cd persistence/tables/cassandra/bridge
cargo metadata --locked --format-version 1 --filter-platform "$(rustc --print host-tuple)" |
  jq -r '.packages[] | select(.source) | [.manifest_path, .name, .version, .license, .authors[]] | @tsv' |
  while IFS=$'\t' read -r manifest crate; do
    printf '\n==== %s\n\n' "$crate"
    find "${manifest%/*}" -maxdepth 1 -type f -iregex '.*/\(licen[cs]e\|copying\|notice\)[^/]*' -exec cat {} +
  done >"$folder/cassandra-driver.txt"
