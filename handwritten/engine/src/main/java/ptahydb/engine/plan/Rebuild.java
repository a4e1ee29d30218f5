package ptahydb.engine.plan;

import static ptahydb.engine.table.RebuildPaths.FRESH_PREFIX;
import static ptahydb.engine.table.RebuildPaths.RETIRED_PREFIX;
import static ptahydb.kernel.Reason.name;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import ptahydb.engine.common.TableComments;
import ptahydb.engine.table.FamiliesRules;
import ptahydb.engine.table.IndexKinds;
import ptahydb.engine.table.IndexPropertiesRules;
import ptahydb.engine.table.IndexRules;
import ptahydb.engine.table.PlaceholderRules;
import ptahydb.engine.table.PropertiesRules;
import ptahydb.engine.table.RebuildMarks;
import ptahydb.engine.table.RebuildPaths;
import ptahydb.engine.table.RebuildRules;
import ptahydb.engine.table.StartingLayouts;
import ptahydb.engine.table.Tables;
import ptahydb.engine.table.TtlRules;
import ptahydb.generated.RebuildStage;
import ptahydb.generated.RowTableProperties;
import ptahydb.generated.Stage;
import ptahydb.generated.TableColumn;
import ptahydb.generated.YdbIndex;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Draft;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.Effect;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Step;
import ptahydb.kernel.plan.Step.HostStep;
import ptahydb.kernel.plan.Step.Timing;
import ptahydb.kernel.plan.Subject;

/** Creates a table anew under another name, copies the rows, swaps the two and drops the old. */
record Rebuild(TablePlanner planner, TableChange table, YdbTable held, YdbTable declared) {
  private static final Pattern LEFTOVER =
      Pattern.compile("(?:" + FRESH_PREFIX + "|" + RETIRED_PREFIX + ")((.+?)(?:_\\d+)?)");

  /** A file that stopped between its renames leaves every row in a table that has no mark. */
  static void refuseLossOfLeftover(SchemePath dropped, Set<SchemePath> created) {
    Matcher name = LEFTOVER.matcher(dropped.name());
    for (String original :
        name.matches() ? List.of(name.group(1), name.group(2)) : List.<String>of()) {
      var path = new SchemePath(dropped.directory(), original);
      if (created.contains(path)) {
        throw Refusal.precondition(
            "table %s is missing, and %s holds its rows from a rebuild that stopped; rename that table back with ALTER TABLE ... RENAME TO, or drop it by hand",
            path, dropped);
      }
    }
  }

  /** The step that clears away what an interrupted direct apply left of a table's rebuild. */
  static Optional<Step> settling(SchemePath table, YdbTable held) {
    return RebuildMarks.of(held)
        .map(mark -> RebuildPaths.beside(table, mark.fresh(), mark.retired()))
        .map(paths ->
            stage(Stage.SETTLE, paths, held, held)
                .timed(Timing.FLOATING)
                .noting(
                    Reason.of(
                        "An earlier rebuild of table %s stopped. What is left of %s and %s is dropped, unless it holds a row that the table may lack.",
                        table, paths.fresh(), paths.retired())));
  }

  private static Step stage(Stage stage, RebuildPaths paths, YdbTable held, YdbTable built) {
    var value =
        new RebuildStage(
            stage, paths.fresh().name(), paths.retired().name(), held, built, List.of());
    return new Step(
        new Operation<>(
            RebuildRules.INSTANCE, Subject.table(paths.table()), new Change.Create<>(value)));
  }

  List<Step> steps() {
    refuseDamage();
    YdbTable built = built();
    var paths = new RebuildPaths(table.path(), free(FRESH_PREFIX), free(RETIRED_PREFIX));
    Function<Stage, Step> stage = which -> stage(which, paths, held, built);
    List<Step> steps = new ArrayList<>(List.of(stage.apply(Stage.CREATE).noting(notes())));
    built
        .indexes()
        .forEach(index -> TablePlanner.settingsOfNew(paths.fresh(), index).ifPresent(steps::add));
    List<List<HostStep>> runs = runs();
    List<HostStep> last = runs.isEmpty() ? List.of() : runs.removeLast();
    if (!runs.isEmpty()) {
      steps.set(0, steps.getFirst().replacing(runs.removeFirst()));
    }
    for (List<HostStep> run : runs) {
      steps.add(
          PlaceholderRules.step(
                  table.path(),
                  Reason.of(
                      "The rebuild of table %s changes %s.",
                      table.path(), run.getFirst().first().subject()))
              .replacing(run));
    }
    steps.add(stage.apply(Stage.COPY).replacing(last));
    steps.replaceAll(step -> step.timed(Timing.FLOATING));
    // Nothing may come between the copy and the swap.
    steps.add(stage.apply(Stage.RETIRE).timed(Timing.PROMPT));
    steps.add(stage.apply(Stage.PROMOTE).timed(Timing.PROMPT));
    steps.add(stage.apply(Stage.DROP).timed(Timing.PROMPT).replacing(table.lateSteps()));
    return steps;
  }

  private Reason[] notes() {
    return new Reason[] {
      Reason.of(
          "Table %s is rebuilt: created anew, filled with its rows, and swapped with the old one. Stop writing to it until the last step has run.",
          table.path()),
      Reason.of(
          "A direct apply checks the rows first, copies them in batches, swaps both tables at once where YDB can, and stops rather than lose a write."),
      Reason.of(
          "This text, run from a file, loses rows written after its copy, and leaves no table between its renames. Its copy is one query, which YDB refuses above about 48 MiB (64 MiB on 26.2)."),
      Reason.of(
          "A direct apply keeps the table's owner. YQL has no statement for that, so after a file the table belongs to the user who ran it.")
    };
  }

  /**
   * The host's early steps, in runs that one step can stand for. The host's graph has a cycle
   * unless a run's steps are neighbours in its sequence, and a step names a subject only once.
   */
  private List<List<HostStep>> runs() {
    List<List<HostStep>> runs = new ArrayList<>();
    Set<Subject> named = new HashSet<>();
    for (HostStep step : table.earlySteps()) {
      List<Subject> subjects = step.writes().stream().map(Effect::subject).toList();
      if (runs.isEmpty()
          || runs.getLast().getLast().position() + 1 != step.position()
          || !Collections.disjoint(named, subjects)) {
        runs.add(new ArrayList<>());
        named.clear();
      }
      runs.getLast().add(step);
      named.addAll(subjects);
    }
    return runs;
  }

  private SchemePath free(String prefix) {
    return IntStream.iterate(0, n -> n + 1)
        .mapToObj(n ->
            new SchemePath(
                table.path().directory(), prefix + table.path().name() + (n == 0 ? "" : "_" + n)))
        .filter(path -> !planner.taken().contains(path))
        .findFirst()
        .orElseThrow();
  }

  private void refuseDamage() {
    table
        .remainder()
        .ifPresent(remainder -> {
          throw Refusal.unsupported(
              "a new table would lose what no declaration states: %s", remainder);
        });
    Set<String> copied = Tables.columns(held).keySet();
    for (TableColumn column : declared.columns()) {
      boolean filled = column.defaultValue().isPresent() || column.sequence().isPresent();
      if (!copied.contains(column.name()) && column.notNull() && !filled) {
        throw Refusal.unsupported(
            "the copy has no value for the new NOT NULL column %s; give it a default",
            name(column.name()));
      }
    }
    if (Collections.disjoint(copied, Tables.columns(declared).keySet())) {
      throw Refusal.unsupported("it keeps no column; drop it and declare the new one in two plans");
    }
  }

  /** The declaration, with what the table holds for each setting that it leaves out. */
  private YdbTable built() {
    RowTableProperties stated = declared.properties();
    RowTableProperties reached = PropertiesRules.INSTANCE.outcome(held.properties(), stated);
    Draft<RowTableProperties> properties =
        RowTableProperties.SHAPE
            .edit(reached)
            .set(RowTableProperties.ATTRIBUTES, RebuildMarks.otherAttributes(held.properties()));
    StartingLayouts.SETTINGS.forEach(setting -> properties.copy(setting, stated));
    StartingLayouts.minimum(stated)
        .ifPresent(
            _ -> properties.clear(RowTableProperties.AUTO_PARTITIONING_MIN_PARTITIONS_COUNT));
    if (RowTableProperties.READ_REPLICAS_SETTINGS.resolvedIn(reached).count() == 0) {
      properties.clear(RowTableProperties.READ_REPLICAS_SETTINGS);
    }
    var built =
        new YdbTable(
            declared.columns(),
            declared.key(),
            declared.indexes().stream().map(this::withHeldSettings).toList(),
            FamiliesRules.brief(
                FamiliesRules.INSTANCE.outcome(held.families(), declared.families())),
            properties.build(),
            declared.storage());
    return TableComments.with(
        TtlRules.in(built, TtlRules.kept(held, declared)),
        TableComments.of(table.path(), declared));
  }

  private YdbIndex withHeldSettings(YdbIndex index) {
    var rules = IndexPropertiesRules.INSTANCE;
    var asked =
        table
            .settingsChange(index.name())
            .flatMap(Change::after)
            .map(after -> rules.model().shape().over(index.properties(), after))
            .orElse(index.properties());
    return Tables.index(held, table.heldName(index.name()))
        .filter(_ -> IndexKinds.isCommon(index.kind()))
        .map(was -> IndexRules.with(index, rules.outcome(was.properties(), asked)))
        .orElse(index);
  }
}
