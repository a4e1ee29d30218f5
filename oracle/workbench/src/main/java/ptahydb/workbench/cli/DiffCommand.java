package ptahydb.workbench.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import ptahydb.workbench.Failure;
import ptahydb.workbench.compare.SchemaComparison;
import ptahydb.workbench.database.Export;
import ptahydb.workbench.database.Inspection;
import ptahydb.workbench.database.Prediction;
import ptahydb.workbench.host.DatabaseSession;
import ptahydb.workbench.host.Host;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.plan.Planner;
import ptahydb.workbench.plan.Rendering;
import ptahydb.workbench.schema.CurrentSchema;
import ptahydb.workbench.schema.DesiredSchema;
import ptahydb.workbench.schema.Values;
import ptahydb.workbench.scope.Selection;
import ptahydb.workbench.source.SchemaFiles;

@Command(name = "diff", description = "Print the statements that turn one state into another.")
final class DiffCommand extends ProviderCommand {

  private static final String FILE_SCHEME = "file://";

  /** A database as it was read, and the server it was read from. */
  private record Read(Target target, CurrentSchema schema) {}

  @Option(
      names = "--from",
      required = true,
      paramLabel = "STATE",
      description = "The current state: one database URL, or schema files. Repeatable.")
  List<String> from = new ArrayList<>();

  @Option(
      names = "--to",
      required = true,
      paramLabel = "STATE",
      description = "The desired state, in the same forms.")
  List<String> to = new ArrayList<>();

  @Option(
      names = "--dev-url",
      paramLabel = "URL",
      description = "Names the engine, as Ptah needs for two files. It is never connected to.")
  Optional<String> devUrl = Optional.empty();

  @Mixin Flags.Scope scope = new Flags.Scope();
  @Mixin Flags.Selectors selectors = new Flags.Selectors();
  @Mixin Flags.Policy policy = new Flags.Policy();
  @Mixin Flags.Format format = new Flags.Format();

  @Override
  public void run() {
    withHost(devUrl.or(() -> address(from)).or(() -> address(to)), this::diff);
  }

  private void diff(Host host) {
    Optional<Read> before = address(from).map(url -> read(host, url));
    Optional<Read> after = address(to).map(url -> read(host, url));
    Target target =
        before
            .or(() -> after)
            .map(Read::target)
            .orElseGet(() -> Target.offline(host, serverVersion));
    Function<List<String>, DesiredSchema> load =
        paths -> files(paths).load(target).within(target, scope.schemas());
    CurrentSchema current =
        before.map(Read::schema).orElseGet(() -> Prediction.of(target, load.apply(from)));
    DesiredSchema desired =
        after
            .map(read -> Export.of(read.target(), read.schema()))
            .map(schema -> schema.with(Values.bind(target, schema.features())))
            .orElseGet(() -> load.apply(to));
    Selection.Sides sides = selectors.apply(target, desired, current);
    List<String> statements =
        new Rendering(
                target,
                Planner.plan(
                    target,
                    SchemaComparison.compare(
                        target.rotating(policy.rotations), sides.desired(), sides.current()),
                    policy.allowRebuild))
            .statements();
    statements.forEach(out()::println);
    if (statements.isEmpty()) {
      out().println("Schemas are synced, no changes to be made.");
    }
  }

  private Read read(Host host, String url) {
    try (DatabaseSession session = DatabaseSession.open(host, url)) {
      return new Read(session.target(), Inspection.read(session, scope.schemas()));
    }
  }

  private static Optional<String> address(List<String> state) {
    Optional<String> url =
        state.stream().filter(one -> isUrl(one) && !one.startsWith(FILE_SCHEME)).findFirst();
    if (url.isPresent() && state.size() > 1) {
      throw new Failure("a state is one database URL, or schema files, and not both");
    }
    return url;
  }

  private static SchemaFiles files(List<String> state) {
    return SchemaFiles.find(
        state.stream()
            .map(one ->
                Path.of(one.startsWith(FILE_SCHEME) ? one.substring(FILE_SCHEME.length()) : one))
            .toList());
  }
}
