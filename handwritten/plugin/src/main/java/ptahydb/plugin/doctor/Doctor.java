package ptahydb.plugin.doctor;

import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import ptahydb.database.connection.Clock;
import ptahydb.plugin.IndentedJson;

/** The command line of {@code doctor}. */
public final class Doctor {
  private static final String JSON = "--json";
  private static final String USAGE =
      """
      Usage: ptah-plugin-ydb doctor [--json] [ADDRESS]

      Checks a YDB database as Ptah would meet it, and changes nothing. Without ADDRESS it reads
      PTAH_YDB_URL, which keeps a password out of the process list.
      """;

  private Doctor() {}

  /** Returns the exit status: 0, 1 if a check found a problem, or 2 for a bad command line. */
  public static int run(
      List<String> arguments, Map<String, String> environment, PrintStream out, PrintStream err) {
    if (arguments.contains("--help") || arguments.contains("-h")) {
      out.print(USAGE);
      return 0;
    }
    List<String> given = arguments.stream().filter(argument -> !argument.equals(JSON)).toList();
    String address =
        (given.isEmpty() ? environment.getOrDefault("PTAH_YDB_URL", "") : given.getFirst()).strip();
    if (given.size() > 1 || address.isEmpty() || address.startsWith("-")) {
      // An argument may be an address with its password, so none is repeated.
      err.print("doctor takes one address, and no option but --json.\n\n" + USAGE);
      return 2;
    }
    var report = new Report();
    new ServerChecks(report, environment, Clock.SYSTEM).examine(address);
    out.println(arguments.contains(JSON) ? IndentedJson.of(report::writeTo) : report.text());
    return report.isHealthy() ? 0 : 1;
  }
}
