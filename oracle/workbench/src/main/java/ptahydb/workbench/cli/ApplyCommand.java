package ptahydb.workbench.cli;

import java.io.BufferedReader;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import ptahydb.workbench.Failure;
import ptahydb.workbench.GoDuration;
import ptahydb.workbench.host.DatabaseSession;
import ptahydb.workbench.host.SessionLock;
import ptahydb.workbench.schema.DesiredSchema;
import ptahydb.workbench.source.SchemaFiles;

@Command(name = "apply", description = "Bring a database to a schema, then check that it is there.")
final class ApplyCommand extends ProviderCommand {

  private static final String LOCK = "ptah_schema_apply";

  @Mixin Flags.Sources sources = new Flags.Sources();
  @Mixin Flags.Database database = new Flags.Database();
  @Mixin Flags.Scope scope = new Flags.Scope();
  @Mixin Flags.Selectors selectors = new Flags.Selectors();
  @Mixin Flags.Dev dev = new Flags.Dev();
  @Mixin Flags.Policy policy = new Flags.Policy();

  @Option(names = "--dry-run", description = "Print the plan; take no lock and change nothing.")
  boolean dryRun;

  @Option(names = "--auto-approve", description = "Do not ask before applying.")
  boolean autoApprove;

  @Option(
      names = "--lock-timeout",
      paramLabel = "TIME",
      converter = GoDuration.class,
      description = "How long to wait for another apply, such as 10s (default: no limit).")
  Optional<Duration> lockTimeout = Optional.empty();

  private final BufferedReader in;

  ApplyCommand(BufferedReader in) {
    this.in = in;
  }

  @Override
  public void run() {
    SchemaFiles files = sources.find();
    connected(
        database.url,
        session -> {
          DesiredSchema desired = files.load(session.target());
          if (dryRun) {
            rehearsed(session, files, desired);
          } else {
            try (SessionLock _ = session.lock(LOCK, lockTimeout)) {
              apply(session, files, desired);
            }
          }
        });
  }

  private DatabasePlan plan(DatabaseSession session, DesiredSchema desired) {
    return DatabasePlan.of(
        session.rotating(policy.rotations),
        desired,
        scope.schemas(),
        selectors.selection(),
        policy.allowRebuild);
  }

  private DatabasePlan rehearsed(
      DatabaseSession session, SchemaFiles files, DesiredSchema desired) {
    DatabasePlan plan = plan(session, desired);
    plan.print(out());
    if (!plan.isEmpty()) {
      dev.ifGiven(
          session.host(),
          Optional.of(session.receipt().getDatabase()),
          run -> {
            new Rehearsal(
                    session, scope.schemas(), other -> plan(other, files.load(other.target())))
                .run(run, plan);
            out().println("The plan ran on the dev database.");
          });
    }
    return plan;
  }

  private void apply(DatabaseSession session, SchemaFiles files, DesiredSchema desired) {
    DatabasePlan plan = rehearsed(session, files, desired);
    if (plan.isEmpty()) {
      return;
    }
    if (!autoApprove && !approved()) {
      out().println("Schema apply canceled.");
      return;
    }
    session.execute(plan.units(), plan.inputs());
    out().println("Schema apply completed successfully.");
    // Ptah stops here. Planning again under the same lock shows whether the provider converges.
    DatabasePlan second =
        DatabasePlan.of(
            session, desired, scope.schemas(), selectors.selection().again(), policy.allowRebuild);
    out().print("Second plan: ");
    second.print(out());
    if (!second.isEmpty()) {
      throw new Failure("the database does not match the schema: the second plan is not empty");
    }
  }

  private boolean approved() {
    out().print("Apply these schema changes? Type 'YES' to confirm: ");
    out().flush();
    try {
      String answer = in.readLine();
      if (answer == null) {
        out().println();
        throw new Failure("no answer on the standard input; pass --auto-approve in a script");
      }
      return answer.strip().equals("YES");
    } catch (IOException e) {
      throw new Failure(e, "cannot read the answer: %s", e);
    }
  }
}
