import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Properties;
import java.util.concurrent.Callable;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.internal.parser.ParsingContext;
import org.flywaydb.core.internal.resource.StringResource;
import tech.ydb.flywaydb.database.YdbDatabaseType;
import tech.ydb.jdbc.common.YdbTypes;
import tech.ydb.jdbc.query.YdbQueryParser;
import tech.ydb.jdbc.settings.YdbQueryProperties;

/**
 * The baselines of bin/bench. "migrate ADDRESS DIRECTORY" prints how many migrations ran. "split
 * FILE ROUNDS" prints the median nanoseconds of Flyway's splitter and of the JDBC driver's.
 */
public final class TimeFlyway {
  public static void main(String[] args) throws Exception {
    if (args[0].equals("migrate")) {
      var flyway =
          Flyway.configure().dataSource(args[1], null, null).locations("filesystem:" + args[2]);
      System.out.println(flyway.load().migrate().migrationsExecuted);
      return;
    }
    String text = Files.readString(Path.of(args[1]));
    int rounds = Integer.parseInt(args[2]);
    System.out.println(
        median(rounds, () -> byFlyway(text)) + " " + median(rounds, () -> byDriver(text)));
  }

  private static int byFlyway(String text) {
    var parser = new YdbDatabaseType().createParser(Flyway.configure(), null, new ParsingContext());
    int count = 0;
    for (var statements = parser.parse(new StringResource(text)); statements.hasNext(); count++) {
      statements.next();
    }
    return count;
  }

  private static int byDriver(String text) throws Exception {
    var parser =
        new YdbQueryParser(new YdbTypes(false), text, new YdbQueryProperties(new Properties()));
    parser.parseSQL();
    return parser.getStatements().size();
  }

  /** The first round only warms up. */
  private static long median(int rounds, Callable<Integer> split) throws Exception {
    long[] times = new long[rounds + 1];
    for (int round = 0; round <= rounds; round++) {
      long start = System.nanoTime();
      if (split.call() < 2) {
        throw new IllegalStateException("the text was not split");
      }
      times[round] = System.nanoTime() - start;
    }
    Arrays.sort(times, 1, times.length);
    return times[1 + rounds / 2];
  }
}
