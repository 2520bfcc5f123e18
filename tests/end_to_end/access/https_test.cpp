#include "tests/end_to_end/access/access_test.hpp"

namespace ordercast::test {
namespace {

using testing::HasSubstr;

class Https : public testing::Test {
 protected:
  Https() { issue(certificate, key); }

  static void issue(const std::string& certificate_file, const std::string& key_file) {
    const Finished made =
        run_to_end({"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                    "ec_paramgen_curve:P-256", "-noenc", "-subj", "/CN=shop", "-addext",
                    "subjectAltName=IP:127.0.0.2", "-out", certificate_file, "-keyout", key_file});
    ASSERT_EQ(made.exit_code, 0) << made.output;
  }

  Arguments serving(const std::string& key_file) const {
    return {"--database-url", url,     "--tls-certificate-file", certificate,
            "--tls-key-file", key_file};
  }

  Arguments curl(Arguments arguments) const {
    arguments.insert(arguments.begin(), {"curl", "-sSN", "--noproxy", "*", "--cacert", certificate,
                                         "-H", "Authorization: Bearer " + admin_key});
    return arguments;
  }

  TemporaryFolder folder;
  std::string certificate = folder.path() / "certificate.pem";
  std::string key = folder.path() / "key.pem";
  std::string url = empty_database();
};

TEST_F(Https, ServesRequestsLargeBodiesStreamsAndTheCommands) {
  RunningService service(serving(key));
  const std::string base = service.address.url;
  ASSERT_THAT(base, testing::StartsWith("https://"));
  Process stream(curl({base + "/v1/events/stream"}));
  // Twice on one connection.
  const std::string adjust = base + "/v1/stock/mug/adjustments";
  EXPECT_THAT(run_to_end(curl({adjust, adjust, "-w", "%{num_connects}", "-d",
                               R"({"delta": 2})" + std::string(100'000, ' ')}))
                  .output,
              testing::ContainsRegex(R"("on_hand":4.*0$)"));
  stream.await_output("(stock.adjusted)");
  EXPECT_THAT(run_to_end(ordercast_command({"stock", "export", "--url", base}),
                         {"ORDERCAST_API_KEY=" + admin_key, "SSL_CERT_FILE=" + certificate})
                  .output,
              HasSubstr(R"("mug",4)"));
  const RawConnection silent(base);
  service.process().signal(SIGTERM);
  EXPECT_EQ(service.process().wait(), 0);
}

TEST_F(Https, RefusesPlainHttpAndOldVersionsOfTls) {
  const RunningService service(serving(key));
  RawConnection plain(service.address.url, request_head("GET /healthz", ""));
  EXPECT_TRUE(eventually([&] { return plain.is_closed(); }));
  EXPECT_THAT(plain.received(), testing::Not(HasSubstr("HTTP")));
  const auto shake_hands = [&](const char* version) {
    return run_to_end(curl({service.address.url + "/healthz", "--tls-max", version, "--ciphers",
                            "DEFAULT:@SECLEVEL=0"}))
        .exit_code;
  };
  EXPECT_EQ(shake_hands("1.2"), 0);
  EXPECT_NE(shake_hands("1.1"), 0);
}

TEST_F(Https, TakesUpARenewedCertificateAndOutlastsABrokenOne) {
  RunningService service(serving(key));
  const auto is_trusted = [&] {
    return run_to_end(curl({service.address.url + "/healthz"})).exit_code == 0;
  };
  std::filesystem::resize_file(key, 10);
  service.process().await_output("(still serving the old certificate)");
  EXPECT_TRUE(is_trusted());
  issue(certificate, key);
  EXPECT_TRUE(eventually(is_trusted));
}

TEST_F(Https, WillNotStartWithoutTheCertificatesOwnKey) {
  const std::string other = folder.path() / "other.pem";
  issue(folder.path() / "unused.pem", other);
  for (const std::string& key_file : {other, std::string("/nonexistent"), certificate}) {
    Arguments command = serving(key_file);
    command.insert(command.begin(), {"serve", "--listen", "127.0.0.1:0"});
    EXPECT_THAT(run_to_end(ordercast_command(command)).output, HasSubstr("--tls-key-file must"));
  }
  EXPECT_THAT(run_to_end(ordercast_command({"serve", "--database-url", url, "--listen",
                                            "127.0.0.1:0", "--tls-key-file", key}))
                  .output,
              HasSubstr("go together"));
}

}  // namespace
}  // namespace ordercast::test
