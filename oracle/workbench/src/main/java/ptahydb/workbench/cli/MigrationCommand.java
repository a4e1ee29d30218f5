package ptahydb.workbench.cli;

import java.nio.file.Path;
import java.util.function.Consumer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import ptahydb.workbench.Failure;
import ptahydb.workbench.migrate.MigrationDirectory;
import ptahydb.workbench.migrate.Storage;

/** A command on the migration records of a database. */
abstract class MigrationCommand extends ProviderCommand {

  @Mixin Flags.Database database = new Flags.Database();

  @Option(
      names = "--migrations-schema",
      paramLabel = "NAME",
      description = "The schema (directory) of the records (default: the root).")
  String schema = "";

  @Option(
      names = "--migrations-table",
      paramLabel = "NAME",
      description = "The revision table (default: schema_migrations).")
  String table = "schema_migrations";

  static final class Directory {
    @Option(
        names = "--migrations-dir",
        required = true,
        paramLabel = "DIR",
        description = "The migration files.")
    Path path = Path.of("");

    MigrationDirectory read() {
      return MigrationDirectory.read(path);
    }
  }

  void withStorage(Consumer<Storage> work) {
    if (table.isBlank()) {
      throw new Failure("--migrations-table needs a name");
    }
    connected(database.url, session -> work.accept(new Storage(session, schema, table)));
  }
}
