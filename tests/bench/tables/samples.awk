# Writes the same samples as request bodies (N.json) and as SQL statements (N.sql), 1,000 a batch.
# Every device reports once in each round of five seconds, in a scattered order.
# Variables: folder, devices, rows, and start, the second of the first round.
BEGIN {
  batch_rows = 1000
  for (batch = 0; batch * batch_rows < rows; batch++) {
    for (i = 0; i < batch_rows; i++) make_sample(i, batch * batch_rows + i)
    write_body(folder "/" batch ".json")
    write_statement(folder "/" batch ".sql")
  }
}

function make_sample(i, number,    milliseconds) {
  milliseconds = int(number * 5000 / devices)
  tenant[i] = "acme"
  device[i] = "device-" (number * 7919) % devices
  time[i] = strftime("%Y-%m-%dT%H:%M:%S", start + int(milliseconds / 1000), 1) \
    sprintf(".%03dZ", milliseconds % 1000)
  id[i] = "e" number
  temperature[i] = 20 + number % 700 / 10
  rpm[i] = 900 + number % 400
  bar[i] = 1 + number % 50 / 10
}

function write_body(file,    i) {
  for (i = 0; i < batch_rows; i++) {
    printf("%s{\"tenant_id\":\"%s\",\"device_id\":\"%s\",\"event_time\":\"%s\",\"event_id\":\"%s\"," \
      "\"temperature\":%s,\"metric\":{\"rpm\":%s,\"bar\":%s}}", i ? "," : "{\"rows\":[", tenant[i],
      device[i], time[i], id[i], temperature[i], rpm[i], bar[i]) > file
  }
  print "]}" > file
  close(file)
}

function write_array(file, opening, column,    i) {
  for (i = 0; i < batch_rows; i++) printf("%s%s", i ? "," : opening "'{", column[i]) > file
  printf("}'") > file
}

function write_statement(file,    i) {
  for (i = 0; i < batch_rows; i++) {
    metric[i] = "\"{\\\"rpm\\\":" rpm[i] ",\\\"bar\\\":" bar[i] "}\""
  }
  write_array(file, "EXECUTE upsert(", tenant)
  write_array(file, ",", device)
  write_array(file, ",", time)
  write_array(file, ",", id)
  write_array(file, ",", temperature)
  write_array(file, ",", metric)
  print ");" > file
  close(file)
}
