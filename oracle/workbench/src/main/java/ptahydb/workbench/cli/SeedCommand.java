package ptahydb.workbench.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import ptahydb.wire.Seed;
import ptahydb.workbench.Failure;
import ptahydb.workbench.seed.SeedFiles;
import ptahydb.workbench.seed.Seeder;

@Command(name = "seed", description = "Run the seed files that the ledger does not hold yet.")
final class SeedCommand extends ProviderCommand {
  @Mixin Flags.Database database = new Flags.Database();

  @Option(
      names = "--seeds-dir",
      paramLabel = "DIR",
      description = "The files, named NNN_description.env.sql (default: seeds).")
  Path directory = Path.of("seeds");

  @Option(
      names = "--env",
      required = true,
      paramLabel = "NAME",
      description = "Run the files of this environment, and those of the environment all.")
  String env = "";

  @Option(
      names = "--protected-table",
      paramLabel = "NAME",
      description = "Refuse a database that has this table.")
  List<String> protectedTables = new ArrayList<>();

  @Option(names = "--allow-prod", description = "Seed a protected environment or database.")
  boolean allowProd;

  @Option(names = "--force", description = "Run the files that the ledger holds, too.")
  boolean force;

  @Option(names = "--idempotent", description = "Record a file that meets an existing key.")
  boolean idempotent;

  @Override
  public void run() {
    String environment = env.strip().toLowerCase(Locale.ROOT);
    if (!allowProd && Set.of("prod", "production").contains(environment)) {
      throw new Failure("the environment %s is protected; pass --allow-prod", environment);
    }
    List<Seed> seeds = SeedFiles.read(directory, environment);
    connected(
        database.url,
        session -> {
          var seeder = new Seeder(session, force, idempotent);
          if (!allowProd) {
            seeder.refuseBeside(protectedTables);
          }
          List<Seed> applied = seeder.run(seeds);
          applied.forEach(seed -> out().println("Applied: " + seed.getPath()));
          out().println("Applied seeds: " + applied.size());
          out().println("Skipped seeds: " + (seeds.size() - applied.size()));
        });
  }
}
