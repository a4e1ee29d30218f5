package ptahydb.workbench.migrate;

import java.time.Duration;
import java.util.Optional;
import picocli.CommandLine.Option;
import ptahydb.workbench.GoDuration;

/** How a run goes. Each field is one of Ptah's flags, so the command line fills it in directly. */
public final class RunOptions {
  @Option(names = "--dry-run", description = "Print the units; run and record nothing.")
  public boolean dryRun;

  @Option(names = "--skip-checks", description = "Do not run the +ptah check assertions.")
  public boolean skipChecks;

  @Option(
      names = "--migration-lock-timeout",
      paramLabel = "TIME",
      converter = GoDuration.class,
      description = "How long to wait for another run, such as 10s (default: no limit).")
  public Optional<Duration> lockTimeout = Optional.empty();

  @Option(
      names = "--statement-timeout",
      paramLabel = "TIME",
      converter = GoDuration.class,
      description = "The limit for each unit of a file that sets none.")
  public Optional<Duration> statementTimeout = Optional.empty();

  @Option(names = "--actor", paramLabel = "NAME", description = "Who the log says ran this.")
  public Optional<String> actor = Optional.empty();

  /** The flags that only a run upwards has. */
  public static final class Up {
    @Option(names = "--allow-dirty", description = "Resume a migration that did not finish.")
    public boolean allowDirty;

    @Option(names = "--allow-destructive", description = "Run destructive statements.")
    public boolean allowDestructive;

    @Option(names = "--limit", paramLabel = "N", description = "Apply N migrations (0: all).")
    public int limit;
  }
}
