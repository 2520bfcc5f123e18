-- A wrk script that places orders. Its own argument is the number of SKUs. From the environment:
--   LINES_PER_ORDER  one by default
--   ZIPF_EXPONENT    SKUs are drawn evenly by default
--   HOLD_SECONDS     the service's default otherwise
--   WITH_CONTACT     orders have an address, and a contact who is notified
--   BASKETS          so many bodies are made once and take turns, which spares wrk's CPU
--   PAUSE_MS         each connection pauses that long between orders
--   ORDERS_PER_SECOND  an open loop: orders leave at random times, however slow the answers are
-- luacheck: globals init request delay

local script = require("script")
local ffi = require("ffi")

local line_count = tonumber(os.getenv("LINES_PER_ORDER")) or 1
local draw_sku
local baskets = {}

local function zipf_drawer(count, exponent)
  local sums = {[0] = 0}
  for rank = 1, count do sums[rank] = sums[rank - 1] + rank ^ -exponent end
  return function()
    local wanted, low, high = math.random() * sums[count], 1, count
    while low < high do
      local middle = math.floor((low + high) / 2)
      if sums[middle] < wanted then low = middle + 1 else high = middle end
    end
    return low
  end
end

function init(args)
  script.start(args)
  local count, exponent = tonumber(args[3]), tonumber(os.getenv("ZIPF_EXPONENT"))
  draw_sku = exponent and zipf_drawer(count, exponent) or function() return math.random(count) end
  for index = 1, tonumber(os.getenv("BASKETS")) or 0 do
    baskets[index] = script.order_body(line_count, draw_sku)
  end
end

function request()
  if #baskets > 0 then return script.post("/v1/orders", baskets[math.random(#baskets)]) end
  return script.order(line_count, draw_sku)
end

ffi.cdef("int clock_gettime(int, long[2]);")
local clock = ffi.new("long[2]")
local function now_ms()
  ffi.C.clock_gettime(1, clock)
  return tonumber(clock[0]) * 1000 + tonumber(clock[1]) / 1e6
end

local pause_ms = tonumber(os.getenv("PAUSE_MS"))
local rate = tonumber(os.getenv("ORDERS_PER_SECOND"))
if pause_ms then
  function delay() return pause_ms end
elseif rate then
  -- Each free connection books the next departure of one Poisson schedule.
  local departure
  function delay()
    local now = now_ms()
    departure = (departure or now) - math.log(1 - math.random()) * 1000 / rate
    return math.max(0, math.floor(departure - now))
  end
end
