package ptahydb.engine.plan;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import ptahydb.engine.ReleaseLines;
import ptahydb.engine.source.yql.SchemaReader;
import ptahydb.engine.source.yql.YqlSchema;
import ptahydb.engine.table.Facets;
import ptahydb.engine.table.TableCompiler;
import ptahydb.generated.Capability;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.Effect;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Step;
import ptahydb.kernel.plan.Step.HostStep;
import ptahydb.kernel.plan.Subject;

/** Tables written in YQL, and their plans as a host would ask for them. */
final class YqlTables {
  static final SchemePath PATH = SchemePath.of("t");

  /** The newest line with every flag on, and none of what no YDB can do. */
  static final Capabilities TARGET = everyFlagOn();

  private YqlTables() {}

  private static Capabilities everyFlagOn() {
    Map<String, Boolean> stated =
        new HashMap<>(ReleaseLines.defaults(ReleaseLines.newest()).stated());
    Arrays.stream(Capability.values())
        .filter(it -> !it.flags().isEmpty())
        .forEach(it -> stated.put(it.key(), true));
    return new Capabilities(stated);
  }

  /** Takes what follows {@code CREATE TABLE t}, with KEY for a key of one Uint64 column. */
  static YdbTable table(String definition) {
    var reader = new SchemaReader("/db");
    reader.read(
        "CREATE TABLE t "
            + definition.replaceFirst("\\(KEY\\b", "(id Uint64 NOT NULL, PRIMARY KEY (id)"));
    YqlSchema schema = reader.schema();
    var facets =
        new Facets() {
          @Override
          @SuppressWarnings("unchecked")
          public <T> Optional<T> of(FamilyRules<T> rules, Subject owner) {
            return schema.values().stream()
                .map(sourced -> sourced.value())
                .filter(value -> value.rules().equals(rules) && value.subject().equals(owner))
                .map(value -> (T) value.value())
                .findAny();
          }
        };
    return TableCompiler.compile(schema.tables().getFirst().declaration(), facets, TARGET);
  }

  static TablePlanner planner(Capabilities target, boolean mayRebuild) {
    return new TablePlanner(target, "/db", mayRebuild, "--rebuild", Set.of(PATH), Set.of());
  }

  static List<Step> creation(Capabilities target, YdbTable table) {
    return planner(target, false)
        .plan(
            new TableChange(
                PATH,
                Optional.empty(),
                Optional.of(table),
                List.of(),
                List.of(),
                Optional.empty(),
                TableFeeds.NONE));
  }

  static TableChange change(YdbTable held, YdbTable declared, List<HostStep> hostSteps) {
    Map<List<Object>, Operation<?>> changes = new LinkedHashMap<>();
    for (YdbTable side : List.of(held, declared)) {
      Facets.split(PATH, side, List.of())
          .forEach(facet ->
              compare(facet.rules(), facet.subject(), held, declared)
                  .ifPresent(
                      change -> changes.put(List.of(facet.rules(), facet.subject()), change)));
    }
    return new TableChange(
        PATH,
        Optional.of(held),
        Optional.of(declared),
        hostSteps,
        List.copyOf(changes.values()),
        Optional.empty(),
        TableFeeds.NONE);
  }

  private static <T> Optional<Operation<?>> compare(
      FamilyRules<T> rules, Subject owner, YdbTable held, YdbTable declared) {
    T before = facet(rules, owner, held);
    T after = facet(rules, owner, declared);
    return rules.satisfies(before, after)
        ? Optional.empty()
        : Optional.of(new Operation<>(rules, owner, new Change.Alter<>(before, after)));
  }

  @SuppressWarnings("unchecked")
  static <T> T facet(FamilyRules<T> rules, Subject owner, YdbTable table) {
    return Facets.split(PATH, table, List.of()).stream()
        .filter(facet -> facet.rules().equals(rules) && facet.subject().equals(owner))
        .map(facet -> (T) facet.value())
        .findAny()
        .orElseGet(rules.model().shape()::empty);
  }

  /** Such as {@code 0:-index:i 1:+column:c}: a place in the host's sequence, and a write. */
  static List<HostStep> hostSteps(String written) {
    return Stream.of(written.split(" ", -1))
        .filter(step -> !step.isEmpty())
        .map(step -> step.split(":", -1))
        .map(parts ->
            new HostStep(
                Integer.parseInt(parts[0]),
                List.of(
                    new Effect(
                        new Subject(parts[1].substring(1), PATH, parts[2]),
                        parts[1].startsWith("+") ? Effect.Action.CREATE : Effect.Action.DROP))))
        .toList();
  }

  /** On one line, without backticks, and with a tilde for {@code ALTER TABLE t}. */
  static String text(List<Step> steps) {
    return steps.stream()
        .flatMap(step -> step.operation().statements().stream())
        .collect(joining("; "))
        .replace("`", "")
        .replaceAll("\n *", " ")
        .replace("ALTER TABLE t ", "~ ");
  }
}
