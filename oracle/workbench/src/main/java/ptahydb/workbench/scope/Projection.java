package ptahydb.workbench.scope;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import ptahydb.wire.DeclaredCommonObjects;
import ptahydb.wire.DeclaredTable;
import ptahydb.wire.ObservedCommonObjects;
import ptahydb.wire.ObservedTable;
import ptahydb.wire.Reference;
import ptahydb.workbench.Failure;
import ptahydb.workbench.schema.CurrentSchema;
import ptahydb.workbench.schema.DesiredSchema;
import ptahydb.workbench.schema.Key;

/** Takes out of a side the objects that are not kept and the parts that are hidden. */
final class Projection {

  private final Catalog catalog;
  private final Set<Key> kept;
  private final Set<Key> dropped;
  private final Set<Key> hidden;
  private final Predicate<Key> excluded;

  Projection(Catalog catalog, Set<Key> kept, Set<Key> hidden, Predicate<Key> excluded) {
    this.excluded = excluded;
    this.catalog = catalog;
    this.kept = kept;
    this.dropped = catalog.objects().filter(key -> !kept.contains(key)).collect(Collectors.toSet());
    this.hidden = hidden;
  }

  DesiredSchema of(DesiredSchema schema) {
    Set<Key> gone = new HashSet<>(hidden);
    List<DeclaredTable> tables =
        schema.tables().values().stream()
            .filter(table -> kept.contains(Key.of(table)))
            .map(table -> {
              Key key = Key.of(table);
              refuseHiddenKey(key, DesiredSchema.primaryKey(table));
              table.getIndexesList().stream()
                  .filter(index -> anyHidden(key, index.getFieldsList()))
                  .forEach(index -> gone.add(key.child(Key.INDEX, index.getName())));
              return table.toBuilder()
                  .clearColumns()
                  .clearIndexes()
                  .clearConstraints()
                  .addAllColumns(
                      those(
                          table.getColumnsList(),
                          column -> !gone.contains(key.child(Key.COLUMN, column.getName()))))
                  .addAllIndexes(
                      those(
                          table.getIndexesList(),
                          index -> !gone.contains(key.child(Key.INDEX, index.getName()))))
                  .addAllConstraints(
                      those(
                          table.getConstraintsList(),
                          constraint -> !anyHidden(key, constraint.getColumnsList())))
                  .build();
            })
            .toList();
    DeclaredCommonObjects common = schema.common();
    return DesiredSchema.of(tables, schema.features().only(key -> stays(key, gone)))
        .with(
            common.toBuilder()
                .clearViews()
                .clearRoles()
                .clearGrants()
                .addAllViews(those(common.getViewsList(), view -> kept.contains(Key.of(view))))
                .addAllRoles(
                    those(
                        common.getRolesList(), role -> kept.contains(Catalog.role(role.getName()))))
                .addAllGrants(
                    those(
                        common.getGrantsList(),
                        grant -> follows(grant.getRole(), grant.getTarget())))
                .build());
  }

  CurrentSchema of(CurrentSchema schema) {
    Set<Key> gone = new HashSet<>(hidden);
    Map<Key, ObservedTable> tables = new LinkedHashMap<>();
    schema
        .tables()
        .forEach((key, table) -> {
          if (kept.contains(key)) {
            refuseHiddenKey(key, CurrentSchema.primaryKey(table));
            table.getIndexesList().stream()
                .filter(index -> anyHidden(key, index.getColumnsList()))
                .forEach(index -> gone.add(key.child(Key.INDEX, index.getName())));
            tables.put(
                key,
                table.toBuilder()
                    .clearColumns()
                    .clearIndexes()
                    .addAllColumns(
                        those(
                            table.getColumnsList(),
                            column -> !gone.contains(key.child(Key.COLUMN, column.getName()))))
                    .addAllIndexes(
                        those(
                            table.getIndexesList(),
                            index -> !gone.contains(key.child(Key.INDEX, index.getName()))))
                    .build());
          }
        });
    ObservedCommonObjects common = schema.common();
    return new CurrentSchema(
        tables,
        schema.features().only(key -> stays(key, gone)),
        schema.unread(),
        schema.reserved(),
        schema.inventory(),
        common.toBuilder()
            .clearViews()
            .clearComments()
            .clearRoles()
            .clearGrants()
            .clearMemberships()
            .addAllViews(
                those(common.getViewsList(), view -> kept.contains(Key.of(view.getIdentity()))))
            .addAllComments(
                those(
                    common.getCommentsList(), comment -> stays(Key.of(comment.getObject()), gone)))
            .addAllRoles(
                those(common.getRolesList(), role -> kept.contains(Catalog.role(role.getName()))))
            .addAllMemberships(
                those(
                    common.getMembershipsList(),
                    edge -> !dropped.contains(Catalog.role(edge.getMember()))))
            .addAllGrants(
                those(common.getGrantsList(), grant -> follows(grant.getRole(), grant.getTarget())))
            .build());
  }

  /** What is said of a subject that neither side holds stays, such as that it is unknown. */
  private boolean stays(Key subject, Set<Key> gone) {
    return !gone.contains(subject) && !dropped.contains(subject.owningTable().orElse(subject));
  }

  /** A grant goes with its object or, where neither side holds one, with its role. */
  private boolean follows(String role, Reference target) {
    List<Key> objects = catalog.granted(target);
    return objects.stream().anyMatch(kept::contains)
        ? !excluded.test(Catalog.role(role))
        : !dropped.contains(Catalog.role(role)) && objects.stream().noneMatch(dropped::contains);
  }

  private boolean anyHidden(Key table, List<String> columns) {
    return columns.stream().anyMatch(column -> hidden.contains(table.child(Key.COLUMN, column)));
  }

  private void refuseHiddenKey(Key table, List<String> key) {
    if (anyHidden(table, key)) {
      throw new Failure("the workbench does not exclude a key column of %s", table);
    }
  }

  private static <T> List<T> those(List<T> all, Predicate<T> wanted) {
    return all.stream().filter(wanted).toList();
  }
}
