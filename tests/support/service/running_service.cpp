#include "tests/support/service/running_service.hpp"

#include "tests/support/eventually.hpp"

namespace ordercast::test {

RunningService::RunningService(Arguments arguments) : arguments_(std::move(arguments)) {
  // An address of its own, so that no outgoing connection can take its port while it restarts.
  launch("127.0.0.2:0");
  address = {process_->await_output(R"(listening on (\S+)\n)"), admin_key};
}

void RunningService::launch(const std::string& listen) {
  Arguments command = ordercast_command({"serve", "--listen", listen});
  command.append_range(arguments_);
  process_ = std::make_unique<Process>(command, Arguments{"ORDERCAST_API_KEY=" + admin_key});
}

int RunningService::end(int signal) {
  process_->signal(signal);
  return process_->wait();
}

void RunningService::start_again() {
  launch(Url(address.url).authority);
  process_->await_output("(listening)");
}

void RunningService::restart(int signal) {
  end(signal);
  start_again();
  await_writer();
}

void RunningService::await_writer() const {
  if (!eventually([&] { return get("/readyz").status == 200; })) {
    throw std::runtime_error("not the writer:\n" + process_->output());
  }
}

}  // namespace ordercast::test
