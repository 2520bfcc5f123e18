-- What the wrk scripts share. Their first two arguments are an API key and a name for the run.
-- The last line of their output is: answered, failed, milliseconds, p50 and p99 in milliseconds.
-- luacheck: globals wrk done

local script = {}
local get_template, post_template
local sent = 0

function script.start(args)
  local head = " %s HTTP/1.1\r\nHost: " .. wrk.host .. "\r\nAuthorization: Bearer " .. args[1]
  get_template = "GET" .. head .. "\r\n\r\n"
  post_template = "POST" .. head .. "\r\nContent-Type: application/json\r\nIdempotency-Key: %08x-"
    .. args[2] .. "-%d\r\nContent-Length: %d\r\n\r\n%s"
  math.randomseed(tonumber(args[2]) or 1)
end

function script.get(path)
  return string.format(get_template, path)
end

-- Keys start with random digits, as a storefront's UUIDs do.
function script.post(path, body)
  sent = sent + 1
  return string.format(post_template, path, math.random(0x7fffffff), sent, #body, body)
end

local hold = os.getenv("HOLD_SECONDS")
local details = os.getenv("WITH_CONTACT") and '"contact":{"email":"buyer@example.com","name":"A Buyer"},'
  .. '"shipping_address":{"line1":"1 Example Street","city":"Exampleton","postal_code":"12345","country":"US"},'
local order_template = '{"customer_id":"c%d","currency":"USD",' .. (details or "")
  .. (hold and '"hold_seconds":' .. hold .. "," or "") .. '"lines":[%s]}'

-- Kept, because wrk shares the cores with what it measures.
local line_of = setmetatable({}, {__index = function(known, sku)
  known[sku] = string.format('{"sku":"S%d","quantity":1,"unit_price":1999}', sku)
  return known[sku]
end})
local lines = {}

function script.order_body(line_count, draw_sku)
  for index = 1, line_count do lines[index] = line_of[draw_sku()] end
  return string.format(order_template, math.random(100000), table.concat(lines, ","))
end

function script.order(line_count, draw_sku)
  return script.post("/v1/orders", script.order_body(line_count, draw_sku))
end

function done(summary, latency)
  local errors = summary.errors
  print(string.format("%d %d %d %.3f %.2f", summary.requests - errors.status,
    errors.status + errors.connect + errors.read + errors.write + errors.timeout,
    summary.duration / 1000, latency:percentile(50) / 1000, latency:percentile(99) / 1000))
end

return script
