package ptahydb.tests.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Where things are in the checkout. */
public final class Project {
  public static final Path ROOT = Path.of(System.getProperty("project.root"));

  private static boolean packaged;

  private Project() {}

  public static Path executable() {
    return dist("ptah-plugin-ydb");
  }

  public static Path manifest() {
    return dist("providers.json");
  }

  /** A file of the outside data kept beside the checkout. Without it, the test is skipped. */
  public static Path shared(String name) {
    Path file = ROOT.resolveSibling("shared").resolve(name);
    assumeTrue(Files.exists(file), () -> "../shared/" + name + " is absent");
    return file;
  }

  /** Packages first, so that no test runs an executable older than the sources. */
  private static synchronized Path dist(String name) {
    if (!packaged) {
      Outcome packaging = Outcome.of(new ProcessBuilder(ROOT.resolve("bin/package").toString()));
      assertThat(packaging.status()).as("bin/package: %s", packaging).isZero();
      packaged = true;
    }
    return ROOT.resolve("dist").resolve(name);
  }
}
