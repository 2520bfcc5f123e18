-- A wrk script that asks for the paths in a file in turn. Its own arguments are the file and, to
-- POST, a body.
-- luacheck: globals init request

local script = require("script")

local paths, body = {}, nil
local place = 0

function init(args)
  script.start(args)
  for path in io.lines(args[3]) do table.insert(paths, path) end
  body = args[4]
end

function request()
  place = place % #paths + 1
  return body and script.post(paths[place], body) or script.get(paths[place])
end
