package ptahydb.workbench.database;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import ptahydb.wire.Column;
import ptahydb.wire.ComparisonRecord;
import ptahydb.wire.Envelope;
import ptahydb.wire.ModelCoverage;
import ptahydb.wire.NormalizedValue;
import ptahydb.wire.ObservedCommonObjects;
import ptahydb.wire.ObservedIndex;
import ptahydb.wire.ObservedTable;
import ptahydb.wire.PlanningContextInventory;
import ptahydb.wire.Reference;
import ptahydb.wire.ReservedObject;
import ptahydb.wire.Schema;
import ptahydb.wire.Table;
import ptahydb.wire.ValueInput.Representation;
import ptahydb.workbench.Failure;
import ptahydb.workbench.compare.CommentChanges;
import ptahydb.workbench.compare.ViewChanges;
import ptahydb.workbench.host.DatabaseSession;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.schema.CurrentSchema;
import ptahydb.workbench.schema.Features;
import ptahydb.workbench.schema.Key;
import ptahydb.workbench.schema.Subjects;
import ptahydb.workbench.schema.Values;

/** Reads a database through its provider. */
public final class Inspection {

  private Inspection() {}

  public static CurrentSchema read(DatabaseSession session, List<String> schemas) {
    Target target = session.target();
    target.host().require("schema.observed-columns", "reading a database");
    CurrentSchema held = accept(target, session.inspect(schemas));
    return held.with(HeldAccess.within(schemas, held.common()));
  }

  private static CurrentSchema accept(Target target, Schema read) {
    if (read.getDispositionsCount() > 0) {
      throw Failure.rejected("a read has dispositions");
    }
    Subjects subjects = new Subjects(target.engine(), target.databasePath());
    ReadCoverage coverage =
        new ReadCoverage(target.engine().getId(), target.databasePath(), subjects);
    read.getScopeBindingsList().forEach(one -> one.getNamespacesList().forEach(coverage::check));
    CurrentSchema held =
        CurrentSchema.of(
                commented(
                    read.getTablesList().stream().map(table -> held(subjects, table)).toList(),
                    read.getCommonObjects()),
                features(target, coverage, envelopes(read), read.getCoverage()),
                unread(subjects, read),
                reserved(subjects, read))
            .with(read.getCommonObjects());
    PlanningContextInventory outside = read.getPlanningContext();
    return read.hasPlanningContext()
        ? held.withInventory(
            features(target, coverage, outside.getObjectsList(), outside.getCoverage()))
        : held;
  }

  /** Ptah gives each comment to its object, and takes none whose object the read lacks. */
  private static List<ObservedTable> commented(
      List<ObservedTable> tables, ObservedCommonObjects common) {
    Map<Key, String> comments = ViewChanges.comments(common);
    Set<Key> orphans = new TreeSet<>(comments.keySet());
    tables.forEach(table -> CommentChanges.of(table).keySet().forEach(orphans::remove));
    common.getViewsList().forEach(view -> orphans.remove(Key.of(view.getIdentity())));
    if (!orphans.isEmpty()) {
      throw Failure.rejected("a read has comments on %s, which it does not report", orphans);
    }
    return tables.stream().map(table -> CommentChanges.placed(table, comments)).toList();
  }

  private static Features features(
      Target target, ReadCoverage coverage, List<Envelope> envelopes, ModelCoverage known) {
    List<NormalizedValue> values = Values.normalize(target, Representation.OBSERVED, envelopes);
    List<ComparisonRecord> records = values.stream().map(coverage.subjects()::record).toList();
    return new Features(Representation.OBSERVED, records, coverage.of(known));
  }

  private static List<Envelope> envelopes(Schema read) {
    List<Envelope> envelopes = new ArrayList<>(read.getNativeObjectsList());
    for (Table table : read.getTablesList()) {
      envelopes.addAll(table.getFacetsList());
      table.getColumnsList().forEach(column -> envelopes.addAll(column.getFacetsList()));
      table.getIndexesList().forEach(index -> envelopes.addAll(index.getFacetsList()));
    }
    return envelopes;
  }

  private static ObservedTable held(Subjects subjects, Table table) {
    Reference identity = table.getIdentity();
    Key key = Key.of(subjects.identity(identity, table.getNormalizedIdentity()));
    if (!Set.of("", identity.getName()).contains(identity.getDisplayName())) {
      throw Failure.rejected("%s has a display name other than its name", key);
    }
    ObservedTable.Builder held = CurrentSchema.newTable(key, table.getPrimaryKey());
    for (Column column : table.getColumnsList()) {
      held.addColumns(column.getObserved());
    }
    for (ObservedIndex index : table.getIndexesList()) {
      held.addIndexes(index.toBuilder().clearFacets());
    }
    return held.build();
  }

  private static Map<Key, String> unread(Subjects subjects, Schema read) {
    return read.getUnreadTablesList().stream()
        .collect(
            Collectors.toMap(
                unread -> Key.of(subjects.identity(unread.getTable(), unread.getTable())),
                unread -> unread.getDiagnostic().getReason()));
  }

  private static Map<Key, String> reserved(Subjects subjects, Schema read) {
    Map<Key, String> names = new HashMap<>();
    for (ReservedObject reserved : read.getReservedObjectsList()) {
      for (String kind : reserved.getConflictKindsList()) {
        names.put(
            Key.of(
                subjects.identity(
                    reserved.getObject().toBuilder().setKind(kind).build(),
                    reserved.getNormalizedObject().toBuilder().setKind(kind).build())),
            "the provider keeps its " + reserved.getPurpose() + " storage under this name");
      }
    }
    return names;
  }
}
