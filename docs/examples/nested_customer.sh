#!/usr/bin/env bash
# Turns the flat customer_id of order.placed into a nested customer, one safe step at a time.
# Usage: ORDERCAST_API_KEY=... nested_customer.sh add|deprecate|remove|retire
set -euo pipefail

subject=${ORDERCAST_URL:-http://127.0.0.1:8420}/registry/subjects/order.placed

call() { curl -sS --fail-with-body -H "Authorization: Bearer $ORDERCAST_API_KEY" "$@"; }

# Registers the latest schema with a jq filter applied.
revise() {
  call "$subject/versions/latest/schema" |
    jq "$1"' | del(.examples) | {schemaType: "JSON", schema: tojson}' |
    call "$subject/versions" --data-binary @-
}

case ${1:-} in
  add)
    revise '.required += ["customer"] | .properties.customer = {
      description: "Who placed the order.",
      type: "object",
      required: ["id"],
      properties: {id: (.properties.customer_id + {"x-moved-from": "/customer_id"})}}'
    ;;
  deprecate)
    revise '.properties.customer_id.deprecated = true'
    ;;
  remove)
    # shellcheck disable=SC2016 # $id is the schema's keyword
    revise '."$id" = "urn:ordercast:schema:order.placed:2"
      | del(.properties.customer_id) | .required -= ["customer_id"]'
    ;;
  retire)
    # Oldest first, so that endpoints keep the latest revision until the whole major version goes.
    for version in $(call "$subject/versions" | jq '.[]'); do
      major=$(call "$subject/versions/$version" | jq .major)
      if [ "$major" = 1 ]; then call -X DELETE "$subject/versions/$version"; fi
    done
    ;;
  *)
    echo "the step is add, deprecate, remove or retire" >&2
    exit 2
    ;;
esac
