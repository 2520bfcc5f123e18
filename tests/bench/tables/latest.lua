-- A wrk script that asks for the latest 100 samples of random devices.
-- Arguments: API key, number of devices.
-- The last line of output is: answers with other than 100 rows, mean latency in microseconds.
-- luacheck: globals wrk setup init request response done wrong

local devices
local threads = {}
wrong = 0

function setup(thread)
  table.insert(threads, thread)
end

function init(args)
  devices = tonumber(args[2])
  wrk.method = "POST"
  wrk.headers["Authorization"] = "Bearer " .. args[1]
  math.randomseed(os.time())
end

function request()
  return wrk.format(nil, nil, nil, string.format(
    '{"key":{"tenant_id":"acme","device_id":"device-%d"},"limit":100}', math.random(0, devices - 1)))
end

function response(_, _, body)
  local rows, at = -1, 0
  while at do
    rows = rows + 1
    at = body:find('"event_id"', at + 1, true)
  end
  if rows ~= 100 then wrong = wrong + 1 end
end

function done(_, latency)
  print(string.format("%d %d", threads[1]:get("wrong"), latency.mean))
end
