package ptahydb.workbench.schema;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import ptahydb.wire.CapturedFeatures;
import ptahydb.wire.ComparisonCoverage;
import ptahydb.wire.ComparisonIdentity;
import ptahydb.wire.ComparisonRecord;
import ptahydb.wire.ComparisonState;
import ptahydb.wire.ComparisonSubjectCoverage;
import ptahydb.wire.NormalizedValue;
import ptahydb.wire.ValueInput.Representation;
import ptahydb.workbench.Failure;

/** The provider's values on one side, objects and facets alike, and what that side knows. */
public final class Features {

  private final Representation representation;
  private final List<ComparisonRecord> records;
  private final ComparisonCoverage coverage;
  private final Map<Key, List<ComparisonRecord>> recordsByTable;
  private final Map<Key, List<ComparisonSubjectCoverage>> claimsByTable;

  public Features(
      Representation representation, List<ComparisonRecord> records, ComparisonCoverage coverage) {
    this.representation = representation;
    this.records =
        records.stream()
            .sorted(
                Comparator.comparing((ComparisonRecord record) -> Key.of(record.getSubject()))
                    .thenComparing(ComparisonRecord::getKind))
            .toList();
    this.coverage = coverage;
    Set<Slot> taken = new HashSet<>();
    for (ComparisonRecord record : records) {
      if (!taken.add(Slot.of(record))) {
        throw new Failure("%s is stated twice", Slot.of(record));
      }
    }
    recordsByTable = byTable(this.records, ComparisonRecord::getSubject);
    claimsByTable = byTable(coverage.getSubjectsList(), ComparisonSubjectCoverage::getSubject);
  }

  /** In the order of their subjects. */
  public List<ComparisonRecord> records() {
    return records;
  }

  public ComparisonCoverage coverage() {
    return coverage;
  }

  public List<ComparisonRecord> objects() {
    return records.stream().filter(record -> Slot.of(record).isObject()).toList();
  }

  /** The records and the coverage of some models, as a comparison receives them. */
  public ComparisonState state(Collection<String> kinds) {
    return state(
        records.stream().filter(record -> kinds.contains(record.getKind())).toList(),
        ComparisonCoverage.newBuilder()
            .addAllKinds(
                coverage.getKindsList().stream()
                    .filter(kind -> kinds.contains(kind.getModel().getKind()))
                    .toList())
            .addAllSubjects(
                coverage.getSubjectsList().stream()
                    .filter(claim -> kinds.contains(claim.getKind()))
                    .toList())
            .build());
  }

  /** What travels inside a table: its own values, under the coverage of every model. */
  public CapturedFeatures ofTable(Key table) {
    return captured(
        recordsByTable.getOrDefault(table, List.of()),
        ComparisonCoverage.newBuilder()
            .addAllKinds(coverage.getKindsList())
            .addAllSubjects(claimsByTable.getOrDefault(table, List.of()))
            .build());
  }

  /** What travels beside the tables. */
  public CapturedFeatures ofSchema() {
    return captured(objects(), coverage);
  }

  public Features only(Predicate<Key> kept) {
    return new Features(
        representation,
        records.stream().filter(record -> kept.test(Key.of(record.getSubject()))).toList(),
        coverage.toBuilder()
            .clearSubjects()
            .addAllSubjects(
                coverage.getSubjectsList().stream()
                    .filter(claim -> kept.test(Key.of(claim.getSubject())))
                    .toList())
            .build());
  }

  /** Files each record and claim under the subject that {@code move} gives it. */
  public Features moved(UnaryOperator<Key> move) {
    UnaryOperator<ComparisonIdentity> moved = subject -> move.apply(Key.of(subject)).identity();
    ComparisonCoverage.Builder claims = coverage.toBuilder();
    claims.getSubjectsBuilderList().forEach(one -> one.setSubject(moved.apply(one.getSubject())));
    return new Features(
        representation,
        records.stream()
            .map(one -> one.toBuilder().setSubject(moved.apply(one.getSubject())).build())
            .toList(),
        claims.build());
  }

  /** Puts each record in its slot; one that replaces another keeps that one's targets. */
  public Features overlaid(List<ComparisonRecord> replacements, String engine) {
    Map<Slot, ComparisonRecord> bySlot = new HashMap<>();
    records.forEach(record -> bySlot.put(Slot.of(record), record));
    for (ComparisonRecord record : replacements) {
      bySlot.merge(
          Slot.of(record),
          record.toBuilder().clearTargets().addTargets(engine).build(),
          (old, replacement) -> old.toBuilder().setValue(replacement.getValue()).build());
    }
    return new Features(representation, List.copyOf(bySlot.values()), coverage);
  }

  /** The same slots with other values, given in the order of {@link #records}. */
  public Features withValues(
      Representation of, List<NormalizedValue> values, ComparisonCoverage known) {
    List<ComparisonRecord> replaced = new ArrayList<>();
    for (int i = 0; i < records.size(); i++) {
      replaced.add(records.get(i).toBuilder().setValue(values.get(i)).build());
    }
    return new Features(of, replaced, known);
  }

  /** Value ids only correlate, so Ptah numbers each list afresh. */
  public static List<ComparisonRecord> numbered(List<ComparisonRecord> records) {
    List<ComparisonRecord> numbered = new ArrayList<>();
    for (ComparisonRecord record : records) {
      numbered.add(
          record.toBuilder().setValue(Values.numbered(record.getValue(), numbered.size())).build());
    }
    return numbered;
  }

  private CapturedFeatures captured(List<ComparisonRecord> held, ComparisonCoverage known) {
    return CapturedFeatures.newBuilder()
        .setObjects(state(held.stream().filter(one -> Slot.of(one).isObject()).toList(), known))
        .setFacets(state(held.stream().filter(one -> !Slot.of(one).isObject()).toList(), known))
        .build();
  }

  private ComparisonState state(List<ComparisonRecord> held, ComparisonCoverage known) {
    return ComparisonState.newBuilder()
        .setRepresentation(representation)
        .addAllRecords(numbered(held))
        .setCoverage(known)
        .build();
  }

  private static <T> Map<Key, List<T>> byTable(
      List<T> items, Function<T, ComparisonIdentity> subject) {
    Map<Key, List<T>> grouped = new HashMap<>();
    for (T item : items) {
      Key.of(subject.apply(item))
          .owningTable()
          .ifPresent(table -> grouped.computeIfAbsent(table, _ -> new ArrayList<>()).add(item));
    }
    return grouped;
  }
}
