-- A wrk script that places one-line orders, each under its own idempotency key.
-- Arguments: API key, number of SKUs, a prefix for the keys.
-- With PAUSE_MS in the environment, each connection pauses that long between orders.
-- With LINES_PER_ORDER, orders have that many lines.
-- The last line of output is: confirmed, failed, milliseconds, p50 and p99 in milliseconds.
-- luacheck: globals wrk init request delay done

local template, sku_count, key_prefix
local sent = 0

function init(args)
  sku_count, key_prefix = tonumber(args[2]), args[3]
  template = "POST /v1/orders HTTP/1.1\r\nHost: " .. wrk.host
    .. "\r\nAuthorization: Bearer " .. args[1]
    .. "\r\nContent-Type: application/json\r\nIdempotency-Key: %08x-%s-%d"
    .. "\r\nContent-Length: %d\r\n\r\n%s"
  math.randomseed(1)
end

local line_count = tonumber(os.getenv("LINES_PER_ORDER")) or 1

local function some_lines()
  local lines = {}
  for index = 1, line_count do
    lines[index] = string.format('{"sku":"S%d","quantity":1,"unit_price":1999}', math.random(sku_count))
  end
  return table.concat(lines, ",")
end

function request()
  sent = sent + 1
  local body = string.format(
    '{"customer_id":"c%d","currency":"USD","lines":[%s]}', math.random(100000), some_lines())
  -- Keys start with random digits, as a storefront's UUIDs do.
  return string.format(template, math.random(0x7fffffff), key_prefix, sent, #body, body)
end

local pause_ms = tonumber(os.getenv("PAUSE_MS"))
if pause_ms then
  function delay() return pause_ms end
end

function done(summary, latency)
  local errors = summary.errors
  print(string.format("%d %d %d %.3f %.2f", summary.requests - errors.status,
    errors.status + errors.connect + errors.read + errors.write + errors.timeout,
    summary.duration / 1000, latency:percentile(50) / 1000, latency:percentile(99) / 1000))
end
