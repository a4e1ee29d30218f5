package ptahydb.workbench.reverse;

import static ptahydb.wire.PlanningEffect.Action.ALTER;
import static ptahydb.wire.PlanningEffect.Action.CREATE;
import static ptahydb.wire.PlanningEffect.Action.DROP;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import ptahydb.wire.CommonIndexRename;
import ptahydb.wire.ComparisonIdentity;
import ptahydb.wire.ComparisonRecord;
import ptahydb.wire.ComparisonSubjectCoverage;
import ptahydb.wire.ForwardState;
import ptahydb.wire.ModelKnowledge;
import ptahydb.wire.NormalizedValue;
import ptahydb.wire.ObservedColumn;
import ptahydb.wire.ObservedIndex;
import ptahydb.wire.ObservedTable;
import ptahydb.wire.PlanningTable;
import ptahydb.wire.ReversedChange;
import ptahydb.wire.ValueInput.Representation;
import ptahydb.workbench.compare.CommentChanges;
import ptahydb.workbench.compare.Differences;
import ptahydb.workbench.compare.Differences.TableEdit;
import ptahydb.workbench.compare.IndexChanges;
import ptahydb.workbench.database.Prediction;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.schema.CurrentSchema;
import ptahydb.workbench.schema.DesiredSchema;
import ptahydb.workbench.schema.Features;
import ptahydb.workbench.schema.Key;
import ptahydb.workbench.schema.Slot;

/**
 * What a plan leaves of a database: the read, with the host's own edits projected onto it. A
 * provider's value stays as it was read, also across a rebuild, until a reversal predicts another.
 */
final class ForwardPrediction {
  private final String engine;
  private final CurrentSchema held;
  private final Map<Key, ObservedTable> tables = new HashMap<>();
  private final Set<Key> dropped = new HashSet<>();
  private final Set<Key> created = new HashSet<>();
  private final Map<Key, Key> renamed = new HashMap<>();
  private final CurrentSchema declared;

  ForwardPrediction(Target target, DesiredSchema desired, CurrentSchema held, Differences forward) {
    this.engine = target.engine().getId();
    this.held = held;
    Set<Key> changed = new HashSet<>();
    for (PlanningTable table : forward.tables()) {
      Key key = Key.of(table.getSubject());
      switch (table.getAction()) {
        case CREATE -> created.add(key);
        case DROP -> dropped.add(key);
        case ALTER -> changed.add(key);
        default ->
            tables.put(
                key, CommentChanges.placed(held.table(key), CommentChanges.of(table.getDesired())));
      }
    }
    changed.addAll(created);
    declared = Prediction.of(target, desired.only(key -> within(changed, key)));
    created.forEach(key -> tables.put(key, declared.table(key)));
    forward.edits().stream().filter(edit -> changed.contains(edit.key())).forEach(this::project);
  }

  CurrentSchema with(List<ReversedChange> reversed) {
    Features kept =
        held.features()
            .only(key -> !within(dropped, key))
            .moved(key -> renamed.getOrDefault(key, key));
    Map<Slot, ComparisonRecord> records = new HashMap<>();
    Map<Slot, ComparisonSubjectCoverage> claims = new LinkedHashMap<>();
    kept.records().forEach(record -> records.put(Slot.of(record), record));
    kept.coverage().getSubjectsList().forEach(claim -> claims.put(Slot.of(claim), claim));

    Map<Slot, Optional<NormalizedValue>> predicted = new LinkedHashMap<>();
    for (ComparisonRecord record :
        declared.features().only(key -> within(created, key)).records()) {
      predicted.put(Slot.of(record), Optional.of(record.getValue()));
    }
    for (ReversedChange change : reversed) {
      for (ForwardState state : change.getForwardStateList()) {
        predicted.put(
            new Slot(state.getKind(), change.getSubject()),
            Optional.of(state.getValue()).filter(_ -> state.hasValue()));
      }
    }
    predicted.forEach((slot, value) -> {
      ComparisonIdentity subject = slot.subject().identity();
      var claim =
          ComparisonSubjectCoverage.newBuilder()
              .setKind(slot.kind())
              .setSubject(subject)
              .addTargets(engine);
      claim
          .getKnowledgeBuilder()
          .setState(
              value.isPresent() ? ModelKnowledge.State.COMPLETE : ModelKnowledge.State.ABSENT);
      claims.put(slot, claim.build());
      records.remove(slot);
      value.ifPresent(present ->
          records.put(
              slot,
              ComparisonRecord.newBuilder()
                  .setKind(slot.kind())
                  .setSubject(subject)
                  .addTargets(engine)
                  .setValue(present)
                  .build()));
    });
    return CurrentSchema.of(
        List.copyOf(tables.values()),
        new Features(
            Representation.OBSERVED,
            List.copyOf(records.values()),
            kept.coverage().toBuilder().clearSubjects().addAllSubjects(claims.values()).build()),
        held.unread(),
        held.reserved());
  }

  /** What is kept stays in its place, and what is added comes last. */
  private void project(TableEdit edit) {
    Key key = edit.key();
    ObservedTable before = held.table(key);
    ObservedTable after = declared.table(key);
    Map<String, ObservedColumn> columns = new LinkedHashMap<>();
    before.getColumnsList().forEach(column -> columns.put(column.getName(), column));
    edit.droppedColumns().forEach(name -> dropped.add(key.child(Key.COLUMN, name)));
    edit.droppedColumns().forEach(columns::remove);
    for (ObservedColumn column : after.getColumnsList()) {
      if (columns.putIfAbsent(column.getName(), column) == null) {
        created.add(key.child(Key.COLUMN, column.getName()));
      } else if (edit.modifiedColumns().contains(column.getName())) {
        columns.put(column.getName(), column);
      }
    }
    ObservedTable.Builder table = before.toBuilder().clearColumns().clearIndexes();
    for (ObservedColumn column : columns.values()) {
      table.addColumns(column.toBuilder().setOrdinalPosition(table.getColumnsCount() + 1));
    }
    if (!CurrentSchema.primaryKey(before).equals(CurrentSchema.primaryKey(after))) {
      table.clearConstraints().addAllConstraints(after.getConstraintsList());
    }
    projectIndexes(key, edit.indexes(), table);
    tables.put(key, CommentChanges.placed(table.build(), CommentChanges.of(after)));
  }

  private void projectIndexes(Key key, IndexChanges changes, ObservedTable.Builder table) {
    for (CommonIndexRename rename : changes.renamed()) {
      renamed.put(key.child(Key.INDEX, rename.getFrom()), key.child(Key.INDEX, rename.getTo()));
    }
    for (ObservedIndex index : held.table(key).getIndexesList()) {
      Key subject = key.child(Key.INDEX, index.getName());
      if (changes.dropped().contains(index.getName())) {
        dropped.add(subject);
      } else {
        table.addIndexes(index.toBuilder().setName(renamed.getOrDefault(subject, subject).name()));
      }
    }
    for (ObservedIndex index : declared.table(key).getIndexesList()) {
      if (changes.added().contains(index.getName())) {
        created.add(key.child(Key.INDEX, index.getName()));
        table.addIndexes(index);
      }
    }
  }

  private static boolean within(Set<Key> subjects, Key key) {
    return subjects.contains(key) || key.owningTable().filter(subjects::contains).isPresent();
  }
}
