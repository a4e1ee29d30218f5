package ptahydb.tests.executable;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import ptahydb.tests.harness.Outcome;
import ptahydb.tests.harness.Project;

/** Where the executable unpacks itself, and what it refuses to run. */
class UnpackingTest {
  private static final String PRIVATE = "rwx------";

  @RegisterExtension final Launcher launcher = new Launcher();
  @TempDir Path scratch;

  @Test
  void parallelFirstStartsAllServeFromOneCopy() throws Exception {
    Path executable = installIn(directory("bin", PRIVATE));
    var processes = new ArrayList<Process>();
    for (int i = 0; i < 6; i++) {
      processes.add(launcher.spawn(Launcher.asHost(executable)));
    }

    for (Process process : processes) {
      launcher.assertServes(Launcher.awaitHandshake(process));
    }
    assertThat(entries(unpackedIn(executable.getParent())))
        .extracting(entry -> entry.getFileName().toString())
        .containsExactlyInAnyOrder("app", "runtime");
  }

  @Test
  void aPathWithSpacesAndOtherAlphabetsWorksWithNoLocale() throws Exception {
    // The shell makes the name, which this JVM could not if it has no locale itself.
    String script =
        """
        d=$1/$(printf 'a b \\320\\261\\320\\260\\320\\267\\320\\260 * 100%%'); mkdir "$d"; cp "$0" "$d"
        "$d/ptah-plugin-ydb" manifest; ls -A "$d"; rm -r "$d"
        """;
    String executable = Project.executable().toString();

    Outcome outcome =
        Outcome.of(
            Launcher.bare(Path.of("/bin/sh"), "-ec", script, executable, scratch.toString()));

    assertThat(outcome.err()).isEmpty();
    assertThat(outcome.out()).contains("/a b база * 100%/ptah-plugin-ydb\"", ".ptah-plugin-ydb-");
  }

  @Test
  void besideAnExposedExecutableItUsesTheTemporaryDirectory() throws Exception {
    Path executable = installIn(directory("bin", "rwxrwxrwx"));
    Path temporary = directory("tmp", PRIVATE);
    assertThat(Outcome.of(new ProcessBuilder("chmod", "1777", temporary.toString())).status())
        .isZero();
    ProcessBuilder command = Launcher.asHost(executable);
    command.environment().put("TMPDIR", temporary.toString());

    launcher.assertServes(launcher.start(command));

    assertThat(entries(executable.getParent())).containsExactly(executable);
    assertThat(unpackedIn(temporary).resolve("runtime/bin/java")).isExecutable();
  }

  @ParameterizedTest
  @ValueSource(strings = {"rwxrwxrwx", "rwxrwx---", "rwx---rwx"})
  void aCacheBelowADirectoryOthersCanWriteIsRefused(String permissions) throws Exception {
    Path exposed = directory("exposed", permissions);
    Path cache = directory("exposed/cache", PRIVATE);

    assertRefused(cache, "another user can write to " + exposed.toRealPath());
    assertThat(cache).isEmptyDirectory();
  }

  @Test
  void anotherUsersCacheIsRefused() throws Exception {
    assumeTrue(Files.getAttribute(scratch, "unix:uid").equals(0), "only root can give files away");
    Path cache = Files.setAttribute(directory("cache", "rwxr-xr-x"), "unix:uid", 54321);

    assertRefused(cache, "another user can write to " + cache.toRealPath());
  }

  @Test
  void anUnpackedCopyIsRepairedWhenDamagedAndRefusedWhenExposed() throws Exception {
    Path cache = directory("cache", PRIVATE);
    assertThat(versionWith(cache).status()).isZero();
    Path home = unpackedIn(cache);
    Path jar = home.resolve("app/provider.jar");

    Files.delete(jar);
    Files.createSymbolicLink(home.resolve("unpacking.pid"), Path.of("99999999"));
    assertThat(versionWith(cache).out()).startsWith("ptah-plugin-ydb ");

    Files.setPosixFilePermissions(jar, PosixFilePermissions.fromString("rw-rw-rw-"));
    assertRefused(cache, "another user can write to " + home.getFileName());

    Files.setPosixFilePermissions(jar, PosixFilePermissions.fromString("rw-------"));
    Files.createSymbolicLink(home, Files.move(home, scratch.resolve("elsewhere")));
    assertRefused(cache, "another user can write to " + home.getFileName());
  }

  @Test
  void aTruncatedFileSaysSoAndLeavesNothingToRun() throws Exception {
    Path executable = installIn(directory("bin", PRIVATE));
    Files.write(executable, Arrays.copyOf(Files.readAllBytes(executable), 1 << 20));
    Path cache = directory("cache", PRIVATE);

    Outcome outcome = version(executable, cache);

    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err()).contains("cannot unpack");
    assertThat(unpackedIn(cache)).isEmptyDirectory();
  }

  private static void assertRefused(Path cache, String cause) {
    Outcome outcome = versionWith(cache);

    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).contains(cause, "PTAH_YDB_CACHE_DIR");
  }

  private static Outcome versionWith(Path cache) {
    return version(Project.executable(), cache);
  }

  private static Outcome version(Path executable, Path cache) {
    ProcessBuilder command = Launcher.bare(executable, "--version");
    command.environment().put("PTAH_YDB_CACHE_DIR", cache.toString());
    return Outcome.of(command);
  }

  private Path directory(String name, String permissions) throws IOException {
    return Files.setPosixFilePermissions(
        Files.createDirectory(scratch.resolve(name)), PosixFilePermissions.fromString(permissions));
  }

  private static Path installIn(Path directory) throws IOException {
    return Files.copy(
        Project.executable(),
        directory.resolve("ptah-plugin-ydb"),
        StandardCopyOption.COPY_ATTRIBUTES);
  }

  private static Path unpackedIn(Path directory) throws IOException {
    List<Path> unpacked = entries(directory).stream().filter(Files::isDirectory).toList();
    assertThat(unpacked).hasSize(1);
    return unpacked.getFirst();
  }

  private static List<Path> entries(Path directory) throws IOException {
    try (var entries = Files.list(directory)) {
      return entries.toList();
    }
  }
}
