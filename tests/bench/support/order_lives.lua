-- A wrk script that places one-line orders, and pays and ships each as its answers arrive.
-- Its own argument is the number of SKUs.
-- luacheck: globals init request response

local script = require("script")

local sku_count
local next_steps = {}

local function draw_sku() return math.random(sku_count) end

function init(args)
  script.start(args)
  sku_count = tonumber(args[3])
end

function request()
  return table.remove(next_steps) or script.order(1, draw_sku)
end

function response(_, _, body)
  local id, status = body:match('^{"id":"([^"]+)","status":"(%a+)"')
  local paid = not id and body:match('"order_id":"([^"]+)"')
  if status == "confirmed" then
    table.insert(next_steps, script.post("/v1/orders/" .. id .. "/payments", '{"provider":"manual"}'))
  elseif paid then
    table.insert(next_steps, script.post("/v1/orders/" .. paid .. "/shipments", '{"carrier":"dhl"}'))
  end
end
