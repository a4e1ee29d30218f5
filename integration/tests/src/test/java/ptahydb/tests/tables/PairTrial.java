package ptahydb.tests.tables;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import ptahydb.wire.Unit;
import ptahydb.workbench.Failure;
import ptahydb.workbench.compare.Differences;
import ptahydb.workbench.compare.SchemaComparison;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.plan.Planner;
import ptahydb.workbench.plan.Rendering;
import ptahydb.workbench.reverse.Reversal;
import ptahydb.workbench.schema.CurrentSchema;
import ptahydb.workbench.schema.DesiredSchema;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Takes a database from one schema to another natively, then again as text, and back. */
final class PairTrial {
  /** What a refusal of the operator's schema never says. */
  private static final Pattern FAULT =
      Pattern.compile("contract violation|Ptah would reject|(?i:internal)|UNKNOWN|no reversal");

  /** Why a change that applied may have no reverse: YDB could not make it in that direction. */
  private static final Pattern NO_WAY_BACK =
      Pattern.compile(
          "requires target capability|only with a default|cannot be rebuilt|apply the drop first");

  /**
   * How a pair ended.
   *
   * @param refusal why the plan or its reverse was refused; empty if neither was
   * @param changedInPlace the kinds of fact that changed on a table that was not rebuilt
   */
  record Result(String refusal, boolean rebuilt, Set<String> changedInPlace) {}

  /** Where a drawn replication keeps its replica, which is no table of the schema. */
  static final String REPLICA = "replica/copy";

  private final Supplier<Rig> emptyDatabase;
  private final DrawnObjects firstObjects;
  private final DrawnObjects secondObjects;
  private final Map<String, Facts> first;
  private final Map<String, Facts> second;
  private final List<SampleRows> samples = new ArrayList<>();
  private final List<String> transcript = new ArrayList<>();

  private Rig rig;
  private Target target;

  PairTrial(
      Supplier<Rig> emptyDatabase,
      Map<String, Facts> first,
      DrawnObjects firstObjects,
      Map<String, Facts> second,
      DrawnObjects secondObjects) {
    this.emptyDatabase = emptyDatabase;
    this.firstObjects = firstObjects;
    this.secondObjects = secondObjects;
    this.first = first;
    this.second = second;
    first.forEach((path, table) ->
        samples.add(new SampleRows(path, table, second.getOrDefault(path, table))));
  }

  Result run() {
    start();
    HeldObjects objectsBefore = HeldObjects.of(rig.sandbox.controls());
    assertThat(objectsBefore.paths()).as("the first objects").isEqualTo(firstObjects.paths(first));
    Map<String, Facts> before = heldTables();
    converged(Map.of(), first, before);
    Map<String, List<String>> rows = rows();

    DesiredSchema desired;
    Differences forward;
    Rendering plan;
    CurrentSchema held = rig.read();
    try {
      desired = rig.load(secondObjects.yaml(second));
      forward = compare(desired, held);
      plan = planned(forward);
    } catch (Failure refusal) {
      return refused("plan: ", refusal);
    }
    List<String> up = plan.preview();
    transcript.addAll(up);

    if (!up.isEmpty()) {
      rig.execute(plan.units());
    }
    Map<String, Facts> after = heldTables();
    converged(before, second, after);
    HeldObjects objectsAfter = HeldObjects.of(rig.sandbox.controls());
    assertThat(objectsAfter.paths()).as("the objects").isEqualTo(secondObjects.paths(second));
    assertThat(rows()).as("the rows").isEqualTo(rows);
    assertThat(planned(compare(desired, rig.read())).preview()).as("the second plan").isEmpty();

    if (hasText(plan)) {
      start();
      runText(up);
      assertThat(heldTables()).as("what the text leaves").isEqualTo(after);
      assertThat(HeldObjects.of(rig.sandbox.controls()))
          .as("the objects after the text")
          .usingRecursiveComparison()
          .isEqualTo(objectsAfter);
      assertThat(rows()).as("the rows after the text").isEqualTo(rows);
    }

    List<String> down = new ArrayList<>();
    if (!up.isEmpty()) {
      Reversal reversal;
      Rendering back;
      try {
        reversal = Reversal.of(target, desired, held, forward);
        back = planned(reversal.differences());
      } catch (Failure refusal) {
        assertThat(refusal.getMessage()).as("a refused reverse").containsPattern(NO_WAY_BACK);
        return refused("reverse: ", refusal);
      }
      reversal.notes().forEach(note -> down.add("-- " + note));
      down.addAll(back.preview());
      transcript.add("-- The reverse:");
      transcript.addAll(down);
      if (hasText(back)) {
        runText(down);
      } else {
        rig.execute(back.units().stream().map(PairTrial::withoutBasis).toList());
      }
    }
    Map<String, Facts> restored = heldTables();
    assertThat(restored.keySet()).as("the tables after the reverse").isEqualTo(before.keySet());
    before.forEach((path, table) -> Expectations.restored(table, restored.get(path), down));
    objectsRestored(objectsBefore, down);
    if (hasText(plan)) {
      grantsRestored(objectsBefore, objectsAfter);
    }
    assertThat(rows()).as("the rows after the reverse").isEqualTo(rows);
    return applied(before, after, String.join("\n", up));
  }

  @Override
  public String toString() {
    return "first: %s\nsecond: %s\n%s"
        .formatted(
            firstObjects.yaml(first), secondObjects.yaml(second), String.join("\n", transcript));
  }

  /**
   * A plan may lack one only where it carries a sequence's position or a replaced object's grants.
   */
  private static boolean hasText(Rendering plan) {
    try {
      plan.statements();
      return true;
    } catch (Failure refusal) {
      assertThat(refusal.getMessage())
          .containsPattern("no text form.*(is a Serial|would lose its grants)");
      return false;
    }
  }

  /**
   * Ptah only prints a reverse. It is planned on a prediction that still holds the fingerprints
   * from before the change, so with them it would rightly be refused as stale.
   */
  private static Unit withoutBasis(Unit unit) {
    if (!unit.hasNative()) {
      return unit;
    }
    var payload =
        (ObjectNode) JsonMapper.shared().readTree(unit.getNative().getPayload().toByteArray());
    payload.remove("basis");
    Unit.Builder bare = unit.toBuilder();
    bare.getNativeBuilder().setPayload(ByteString.copyFromUtf8(payload.toString()));
    return bare.build();
  }

  private boolean isMixed() {
    return !firstObjects.equals(DrawnObjects.NONE) || !secondObjects.equals(DrawnObjects.NONE);
  }

  /** Only the provider runs a comment, a node's statement or one with a secret's value. */
  private void runText(List<String> file) {
    if (isMixed()) {
      rig.run(file);
    } else {
      rig.operator.runEach(file);
    }
  }

  private Map<String, Facts> heldTables() {
    Map<String, Facts> tables = HeldFacts.ofAll(rig.operator);
    tables.remove(REPLICA);
    return tables;
  }

  /**
   * A way back states the defaults that a creation left out, so settings are compared by a plan.
   */
  private void objectsRestored(HeldObjects before, List<String> down) {
    HeldObjects after = HeldObjects.of(rig.sandbox.controls());
    assertThat(after.contents().keySet())
        .as("the objects after the reverse")
        .isEqualTo(before.contents().keySet());

    assertThat(after.principals()).as("the roles after the reverse").isEqualTo(before.principals());
    if (isMixed()
        && down.stream()
            .noneMatch(line -> line.matches(".*Recovery limit: topic.*min_active_partitions.*"))) {
      assertThat(planned(compare(rig.load(firstObjects.yaml(first)), rig.read())).preview())
          .as("the plan after the reverse, but for grants, which have their own check")
          .allMatch(statement -> statement.startsWith("GRANT "));
    }
  }

  /**
   * For a plan that has files. Ptah gives back only the grants that it took, and it takes none from
   * a role that the schema does not declare: those are lost with an object that the plan drops.
   */
  private void grantsRestored(HeldObjects before, HeldObjects between) {
    Map<String, List<String>> expected = new TreeMap<>(before.grants());
    Map<String, List<String>> held = HeldObjects.of(rig.sandbox.controls()).grants();
    if (!secondObjects.parts().containsKey(ObjectDraw.READERS)) {
      List.of(expected, held)
          .forEach(grants -> grants.keySet().retainAll(between.contents().keySet()));
    }
    assertThat(held).as("the grants after the reverse").isEqualTo(expected);
  }

  /** A rendering names no database, which a grant at its root needs. */
  private void start() {
    rig = emptyDatabase.get();
    target = rig.target();
    DesiredSchema schema = rig.load(firstObjects.yaml(first));
    rig.execute(
        (isMixed()
                ? planned(compare(schema, rig.read()))
                : new Rendering(target, Planner.create(target, schema)))
            .units());
    samples.forEach(sample -> sample.insert(rig.operator));
  }

  private Differences compare(DesiredSchema desired, CurrentSchema held) {
    return SchemaComparison.compare(target, desired, held);
  }

  private Rendering planned(Differences differences) {
    return new Rendering(target, Planner.plan(target, differences, true));
  }

  /** Those of the tables that both schemas have. */
  private Map<String, List<String>> rows() {
    return samples.stream()
        .filter(sample -> second.containsKey(sample.table()))
        .collect(Collectors.toMap(SampleRows::table, sample -> sample.read(rig.operator)));
  }

  private static void converged(
      Map<String, Facts> before, Map<String, Facts> declared, Map<String, Facts> after) {
    assertThat(after.keySet()).as("the tables").isEqualTo(declared.keySet());
    declared.forEach((path, table) ->
        Expectations.converged(before.getOrDefault(path, new Facts()), table, after.get(path)));
  }

  private static Result refused(String stage, Failure refusal) {
    assertThat(refusal.getMessage())
        .as("a refusal")
        .doesNotContainPattern(FAULT)
        .containsPattern("items|orders|clicks|bucket|prices|ingest|mirror|copied");
    return new Result(stage + refusal.getMessage(), false, Set.of());
  }

  private static Result applied(Map<String, Facts> before, Map<String, Facts> after, String up) {
    Set<String> changed = new TreeSet<>();
    before.forEach((path, table) -> {
      if (after.containsKey(path) && !up.contains("Table \"" + path + "\" is rebuilt")) {
        Facts now = after.get(path);
        for (String name : table.differences(now)) {
          // A setting of a column or an index counts only where its owner is on both sides.
          String owner = name.substring(0, name.lastIndexOf('.') + 1);
          boolean born = owner.matches("(columns|indexes).*") && table.has(owner) != now.has(owner);
          changed.add(
              born
                  ? (now.has(owner) ? "add " : "drop ") + Facts.kindOf(owner)
                  : Facts.kindOf(name));
        }
      }
    });
    if (up.contains("RENAME INDEX")) {
      changed.add("rename indexes.*.");
    }
    return new Result("", up.contains(" is rebuilt"), changed);
  }
}
