package ptahydb.workbench.database;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ptahydb.wire.ComparisonRecord;
import ptahydb.wire.DeclaredIndex;
import ptahydb.wire.DeclaredTable;
import ptahydb.wire.ObservedColumn;
import ptahydb.wire.ObservedConstraint;
import ptahydb.wire.ObservedTable;
import ptahydb.wire.ProjectTableCreationsRequest;
import ptahydb.wire.ProjectedTableCreation;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.ValueInput.Representation;
import ptahydb.workbench.compare.CommentChanges;
import ptahydb.workbench.compare.Owners;
import ptahydb.workbench.compare.Preparation;
import ptahydb.workbench.compare.UniqueLowering;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.schema.CurrentSchema;
import ptahydb.workbench.schema.DesiredSchema;
import ptahydb.workbench.schema.Features;
import ptahydb.workbench.schema.Key;
import ptahydb.workbench.schema.Values;

/** What a database would hold after a schema was created in it. */
public final class Prediction {

  private Prediction() {}

  public static CurrentSchema of(Target target, DesiredSchema declared) {
    target.host().require("schema.columns", "comparing with a file");
    DesiredSchema schema = UniqueLowering.apply(target, declared);
    List<DeclaredTable> tables = List.copyOf(schema.tables().values());
    List<ProjectedTableCreation> projected = project(target, schema);
    Preparation preparation = Preparation.of(target, schema, _ -> Optional.empty());
    List<ObservedTable> held = new ArrayList<>();
    List<ComparisonRecord> computed = new ArrayList<>();
    List<ComparisonRecord> readBack = new ArrayList<>();
    for (int i = 0; i < tables.size(); i++) {
      held.add(held(tables.get(i), projected.get(i), preparation));
      computed.addAll(projected.get(i).getDesiredFacetsList());
      readBack.addAll(projected.get(i).getObservedFacetsList());
    }
    String engine = target.engine().getId();
    Features observed =
        Values.convert(
            target,
            schema.features().overlaid(computed, engine),
            Representation.DESIRED,
            Representation.OBSERVED);
    return CurrentSchema.of(held, observed.overlaid(readBack, engine), Map.of(), Map.of())
        .with(CommonPrediction.of(target, schema.common()));
  }

  private static List<ProjectedTableCreation> project(Target target, DesiredSchema schema) {
    ProjectTableCreationsRequest.Builder request = ProjectTableCreationsRequest.newBuilder();
    for (DeclaredTable table : schema.tables().values()) {
      request
          .addTablesBuilder()
          .setSubject(Key.of(table).identity())
          .setDeclaration(schema.captured(table))
          .addAllFacetOwners(
              Owners.of(table).stream()
                  .filter(owner -> !owner.kind().equals(Key.COLUMN))
                  .map(Key::identity)
                  .toList());
    }
    return target
        .call(ProviderGrpc.getProjectTableCreationsMethod(), request.build())
        .getTablesList();
  }

  private static ObservedTable held(
      DeclaredTable table, ProjectedTableCreation projected, Preparation preparation) {
    ObservedTable.Builder held =
        CurrentSchema.newTable(
            Key.of(table),
            ObservedConstraint.newBuilder()
                .setType(CurrentSchema.KEY_TYPE)
                .setSchema(table.getSchema())
                .setTableName(table.getName())
                .addAllColumnNames(DesiredSchema.primaryKey(table))
                .build());
    for (ObservedColumn column : projected.getColumnsList()) {
      held.addColumns(
          projected.getColumnPrimaryKeysPrepared()
              ? column.toBuilder()
                  .setPrimaryKey(projected.getColumnPrimaryKeysList().contains(column.getName()))
                  .build()
              : column);
    }
    for (DeclaredIndex index : table.getIndexesList()) {
      held.addIndexesBuilder()
          .setName(index.getName())
          .setSchema(table.getSchema())
          .setTableName(table.getName())
          .addAllColumns(index.getFieldsList())
          .addAllParts(index.getPartsList())
          .addAllIncludeColumns(index.getIncludeColumnsList())
          .setUnique(index.getUnique())
          .setCondition(index.getCondition())
          .setMethod(preparation.methodOf(Key.of(table), index).orElse(index.getType()));
    }
    return CommentChanges.placed(held.build(), CommentChanges.of(table));
  }
}
