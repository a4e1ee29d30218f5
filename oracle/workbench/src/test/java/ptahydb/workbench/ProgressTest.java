package ptahydb.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.Writer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ProgressTest {

  @Test
  void workThatLastsIsReportedWhileItRuns() {
    CompletableFuture<String> report = new CompletableFuture<>();
    PrintWriter err =
        new PrintWriter(Writer.nullWriter()) {
          @Override
          public void println(String line) {
            report.complete(line);
          }
        };

    // The work ends only once it has been reported.
    assertThat(new Progress(err, Duration.ofMillis(1)).awaiting("Execute", report::join))
        .startsWith("Still waiting for Execute");
  }
}
