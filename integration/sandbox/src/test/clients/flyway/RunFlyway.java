import org.flywaydb.core.Flyway;

/** Stands for an application that embeds Flyway. Arguments: a JDBC address and a directory. */
public final class RunFlyway {
  public static void main(String[] args) {
    Flyway flyway =
        Flyway.configure().dataSource(args[0], null, null).locations("filesystem:" + args[1]).load();
    System.out.println("first run: " + flyway.migrate().migrationsExecuted);
    flyway.validate();
    System.out.println("second run: " + flyway.migrate().migrationsExecuted);
  }
}
