#include "tests/support/service/process.hpp"

#include <csignal>
#include <regex>

#include <sys/prctl.h>
#include <sys/wait.h>

#include "persistence/private_postgres/postgres_process.hpp"
#include "tests/support/eventually.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/service/memory.hpp"

namespace ordercast::test {

Process::Process(Arguments command, const Arguments& variables) {
  command.insert(command.begin(), variables.begin(), variables.end());
  command.insert(command.begin(), "/usr/bin/env");
  const std::vector<char*> argv = pointers_to(command);
  const Descriptor output(folder_.path() / "output", O_CREAT | O_WRONLY | O_APPEND);
  id_ = fork();
  if (id_ < 0) throw std::system_error(errno, std::generic_category());
  if (id_ > 0) return;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  dup2(output.number(), STDOUT_FILENO);
  dup2(output.number(), STDERR_FILENO);
  close_range(STDERR_FILENO + 1, ~0U, 0);
  execv(argv[0], argv.data());
  _exit(127);
}

Process::~Process() {
  signal(SIGTERM);
  signal(SIGCONT);
  wait();
}

std::string Process::output() const {
  return text_of_file(folder_.path() / "output");
}

std::string Process::await_output(const std::string& pattern) {
  const std::regex expression(pattern);
  std::string text;
  std::smatch match;
  const bool stopped_waiting = eventually([&] {
    const bool ended = has_ended(WNOHANG);
    text = output();
    return std::regex_search(text, match, expression) || ended;
  });
  if (!stopped_waiting || match.empty())
    throw std::runtime_error("no " + pattern + " in:\n" + text);
  return match[1];
}

void Process::signal(int number) const {
  if (!exit_code_) kill(id_, number);
}

int Process::wait() {
  while (!has_ended(0)) continue;
  return *exit_code_;
}

bool Process::has_ended(int options) {
  int status = 0;
  if (!exit_code_ && waitpid(id_, &status, options) == id_) {
    exit_code_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return exit_code_.has_value();
}

Arguments ordercast_command(Arguments arguments) {
  arguments.insert(arguments.begin(), binary_path());
  return arguments;
}

Finished run_to_end(Arguments command, const Arguments& variables) {
  Process process(std::move(command), variables);
  const int exit_code = process.wait();
  return {exit_code, process.output()};
}

}  // namespace ordercast::test
