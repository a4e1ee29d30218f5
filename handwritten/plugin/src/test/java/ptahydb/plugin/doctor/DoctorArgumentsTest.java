package ptahydb.plugin.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the doctor says without a server. */
class DoctorArgumentsTest {
  @ParameterizedTest
  @CsvSource({
    "--json, 2, takes one address",
    "--help, 0, PTAH_YDB_URL",
    "--url=ydb://u:hunter2@127.0.0.1:PORT/local, 2, takes one address",
    "ydb://u:hunter2 two@127.0.0.1:PORT/local, 2, takes one address",
    "hunter2, 1, problem address",
    "ydb://127.0.0.1:PORT/local?token=a&hunter2, 1, problem address",
    "ydb://127.0.0.1:PORT/hunter2@db/local, 1, problem reachability",
    "ydbs://u:hunter2@127.0.0.1:PORT/local, 1, skipped tls"
  })
  void itNamesTheCauseAndRepeatsNoPartOfTheAddress(String line, int status, String cause)
      throws IOException {
    // Bound and not listening, so the port is this test's own and takes no connection.
    try (var closed = new Socket()) {
      closed.bind(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0));
      var printed = new ByteArrayOutputStream();
      var out = new PrintStream(printed, true, UTF_8);
      List<String> arguments = List.of(line.replace("PORT", "" + closed.getLocalPort()).split(" "));

      assertThat(Doctor.run(arguments, Map.of(), out, out)).isEqualTo(status);
      assertThat(printed.toString(UTF_8).replaceAll(" +", " "))
          .contains(cause)
          .doesNotContain("hunter2");
    }
  }
}
