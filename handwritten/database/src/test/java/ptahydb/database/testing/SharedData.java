package ptahydb.database.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Recordings that live beside the project. A test that needs one is skipped where it is absent. */
public final class SharedData {
  private SharedData() {}

  public static Path file(String name) {
    Path file = Path.of(System.getProperty("project.root"), "..", "shared", name);
    assumeTrue(Files.exists(file), "../shared/" + name + " is absent");
    return file;
  }
}
