package ptahydb.engine.plan;

import static ptahydb.kernel.Reason.name;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import ptahydb.engine.common.TableComments;
import ptahydb.engine.table.FamiliesRules;
import ptahydb.engine.table.IndexPropertiesRules;
import ptahydb.engine.table.IndexRules;
import ptahydb.engine.table.PlaceholderRules;
import ptahydb.engine.table.PropertiesRules;
import ptahydb.engine.table.RebuildRules;
import ptahydb.engine.table.SpecialIndexesRules;
import ptahydb.engine.table.StartingLayouts;
import ptahydb.engine.table.TableRules;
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
  private static final String NEW = "__ptah_rebuild_";
  private static final String OLD = "__ptah_replaced_";
  private static final Pattern LEFTOVER =
      Pattern.compile("(?:" + NEW + "|" + OLD + ")((.+?)(?:_\\d+)?)");

  /** A rebuild that stopped between its renames leaves every row under a scratch name. */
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

  List<Step> steps() {
    refuseDamage();
    YdbTable built = built();
    SchemePath fresh = free(NEW);
    SchemePath retired = free(OLD);
    List<Step> steps = new ArrayList<>(planner.creation(fresh, built));
    steps.set(0, steps.getFirst().noting(notes()));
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
    steps.add(stage(Stage.COPY, fresh, built).replacing(last));
    steps.replaceAll(step -> step.timed(Timing.FLOATING));
    // Nothing may come between the copy and the swap.
    steps.add(stage(Stage.RETIRE, retired, built).timed(Timing.PROMPT));
    steps.add(stage(Stage.PROMOTE, fresh, built).timed(Timing.PROMPT));
    steps.add(
        new Step(
                new Operation<>(
                    TableRules.INSTANCE, Subject.table(retired), new Change.Drop<>(held)))
            .timed(Timing.PROMPT)
            .replacing(table.lateSteps()));
    return steps;
  }

  private Reason[] notes() {
    return new Reason[] {
      Reason.of(
          "Table %s is rebuilt: created anew, filled with its rows, and swapped with the old one.",
          table.path()),
      Reason.of(
          "Stop writing to it until the last step has run: rows written after the copy are lost."),
      Reason.of(
          "The copy is one query, which YDB refuses above about 48 MiB (64 MiB on 26.2). The old table then keeps serving."),
      Reason.of(
          "A direct apply gives the new table the old one's grants. This text, run from a file, does not.")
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

  private Step stage(Stage stage, SchemePath other, YdbTable built) {
    return new Step(
        new Operation<>(
            RebuildRules.INSTANCE,
            table.subject(),
            new Change.Create<>(new RebuildStage(stage, other.name(), held, built))));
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
    for (YdbTable side : List.of(held, declared)) {
      side.columns().stream()
          .filter(column -> column.sequence().isPresent())
          .forEach(column -> {
            throw Refusal.unsupported(
                "column %s is a Serial, and a new sequence would issue the copied rows' values again",
                name(column.name()));
          });
      SpecialIndexesRules.of(side)
          .indexes()
          .forEach(index -> {
            throw Refusal.unsupported(
                "index %s is a vector or full-text index, which a copy does not fill",
                name(index.name()));
          });
    }
    Set<String> copied = Tables.columns(held).keySet();
    for (TableColumn column : declared.columns()) {
      if (!copied.contains(column.name()) && column.notNull() && column.defaultValue().isEmpty()) {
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
            .copy(RowTableProperties.ATTRIBUTES, held.properties());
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
    // The reversal of a rename files the index's settings under the name it is about to lose.
    var asked =
        table
            .facetChange(rules, Subject.index(table.path(), table.heldName(index.name())))
            .flatMap(Change::after)
            .map(after -> rules.model().shape().over(index.properties(), after))
            .orElse(index.properties());
    return Tables.index(held, table.heldName(index.name()))
        .map(was -> IndexRules.with(index, rules.outcome(was.properties(), asked)))
        .orElse(index);
  }
}
