package ptahydb.plugin;

import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;
import ptahydb.generated.Identity;
import ptahydb.plugin.bootstrap.Launch;
import ptahydb.plugin.bootstrap.LaunchRefused;
import ptahydb.plugin.bootstrap.PluginProcess;
import ptahydb.plugin.bootstrap.PluginProcess.Served;
import ptahydb.plugin.doctor.Doctor;
import ptahydb.wire.ComparisonCoverage;
import ptahydb.wire.Description;

/** The executable: serves the host that starts it, and explains itself to a person who does. */
public final class Main {
  private static final String NAME = "ptah-plugin-ydb";
  private static final String USAGE =
      """
      This is the YDB provider for Ptah. Ptah starts it; it is not run on its own.

      To use it, write a manifest and give that to Ptah:

        ptah-plugin-ydb manifest > providers.json
        ptah schema inspect --provider-config providers.json --db-url ydb://localhost:2136/local

      Commands:
        doctor      check a database, given its address; see doctor --help
        manifest    print a Ptah manifest that selects this file
        --version   print the version
        --help      print this text
      """;

  private Main() {}

  public static void main(String[] arguments) {
    int status;
    try {
      status = run(List.of(arguments));
    } catch (LaunchRefused refused) {
      System.err.println(NAME + ": refused to start: " + refused.getMessage());
      status = 1;
    } catch (IOException | GeneralSecurityException | RuntimeException failure) {
      System.err.println(NAME + ": " + failure);
      status = 1;
    }
    System.exit(status);
  }

  private static int run(List<String> arguments)
      throws LaunchRefused, IOException, GeneralSecurityException {
    if (!arguments.isEmpty() && arguments.getFirst().equals("doctor")) {
      return Doctor.run(
          arguments.subList(1, arguments.size()), System.getenv(), System.out, System.err);
    }
    String command = String.join(" ", arguments);
    switch (command) {
      case "" -> {
        if (Launch.byHost(System.getenv())) {
          return PluginProcess.serve(Launch.read(System.getenv()), Main::provider);
        }
        System.err.print(USAGE);
        return 1;
      }
      case "manifest" -> System.out.println(Manifest.selecting(executable()));
      case "--version" -> System.out.println(NAME + " " + Identity.VERSION);
      case "--help", "-h" -> System.out.print(USAGE);
      default -> {
        // Anything but plain words may be an address with its password.
        String named = command.matches("[\\w -]+") ? " \"" + command + "\"" : "";
        System.err.println(NAME + ": unknown command" + named + "; --help lists them");
        return 2;
      }
    }
    return 0;
  }

  private static Served provider() {
    var provider = new Provider();
    // The first call needs protobuf's descriptors, which can be built while TLS is negotiated.
    var _ = List.of(Description.getDescriptor(), ComparisonCoverage.getDescriptor());
    return new Served(provider.service(), provider::close, provider::removeDevDatabases);
  }

  /** The packaged file, which only its launcher knows. */
  private static Path executable() throws IOException {
    String path = System.getProperty("ptahydb.executable");
    if (path == null) {
      throw new IOException("a manifest needs the packaged executable; bin/package writes it");
    }
    return Path.of(path).toRealPath();
  }
}
