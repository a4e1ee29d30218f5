package ptahydb.plugin.rpc;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import ptahydb.engine.table.ColumnDefaults;
import ptahydb.engine.table.ColumnRules;
import ptahydb.engine.table.TableCompiler;
import ptahydb.engine.table.Tables;
import ptahydb.generated.Feature;
import ptahydb.generated.SerialSequence;
import ptahydb.generated.TableColumn;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.type.Literal;
import ptahydb.plugin.wire.DeclaredTables;
import ptahydb.plugin.wire.Identities;
import ptahydb.plugin.wire.ObservedTables;
import ptahydb.wire.ColumnAspect;
import ptahydb.wire.ColumnAspectReceipt;
import ptahydb.wire.ColumnComparisonPair;
import ptahydb.wire.ColumnComparisonTable;
import ptahydb.wire.ColumnDefaultReceipt;
import ptahydb.wire.ColumnDifference;
import ptahydb.wire.ColumnDifference.Relation;
import ptahydb.wire.ColumnNullability;
import ptahydb.wire.ColumnSequenceDifference;
import ptahydb.wire.ColumnSequenceDifferences;
import ptahydb.wire.CompareColumnsRequest;
import ptahydb.wire.ComparedColumns;
import ptahydb.wire.DeclaredIndex;
import ptahydb.wire.ObservedColumnDefaultInput;
import ptahydb.wire.PrepareTablesRequest;
import ptahydb.wire.PreparedTables;
import ptahydb.wire.ProjectTableCreationsRequest;
import ptahydb.wire.ProjectedTableCreations;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.ReadColumnDefaultsRequest;
import ptahydb.wire.ReadColumnDefaultsResult;
import ptahydb.wire.TableCreationInput;
import ptahydb.wire.TablePreparationInput;

/** What the host asks about tables and columns before it compares them itself. */
public final class TableRpcs {
  private TableRpcs() {}

  public static void addTo(Routes routes) {
    routes.add(ProviderGrpc.getPrepareTablesMethod(), TableRpcs::prepare);
    routes.add(ProviderGrpc.getProjectTableCreationsMethod(), TableRpcs::project);
    routes.add(ProviderGrpc.getCompareColumnsMethod(), Feature.SCHEMA_COLUMNS, TableRpcs::compare);
    routes.add(
        ProviderGrpc.getReadColumnDefaultsMethod(),
        Feature.SCHEMA_COLUMNS,
        TableRpcs::readDefaults);
  }

  private static PreparedTables prepare(PrepareTablesRequest request) {
    Engines.require(request.getEngine());
    var target = new Capabilities(request.getCapabilitiesMap());
    var reply = PreparedTables.newBuilder().setComplete(true);
    for (TablePreparationInput input : request.getTablesList()) {
      var prepared =
          reply
              .addTablesBuilder()
              .setSubject(input.getSubject())
              .setColumnPrimaryKeysPrepared(true)
              .addAllColumnPrimaryKeys(DeclaredTables.compile(input.getDesired(), target).key());
      if (request.getTargetFeaturesList().contains(Feature.SCHEMA_INDEX_METHODS.key())) {
        for (DeclaredIndex index : input.getDesired().getIndexesList()) {
          String method = ObservedTables.method(TableCompiler.kind(DeclaredTables.index(index)));
          prepared.addIndexesBuilder().setName(index.getName()).setMethod(method);
        }
      }
    }
    return reply.build();
  }

  private static ProjectedTableCreations project(ProjectTableCreationsRequest request) {
    Engines.require(request.getEngine());
    var target = new Capabilities(request.getCapabilitiesMap());
    var reply = ProjectedTableCreations.newBuilder().setComplete(true);
    for (TableCreationInput input : request.getTablesList()) {
      YdbTable table = DeclaredTables.compile(input.getDeclaration(), target);
      var projected =
          reply
              .addTablesBuilder()
              .setSubject(input.getSubject())
              .setColumnPrimaryKeysPrepared(true)
              .addAllColumnPrimaryKeys(table.key());
      if (request.getTargetFeaturesList().contains(Feature.SCHEMA_COLUMNS.key())) {
        projected.addAllColumns(ObservedTables.columns(table));
      }
    }
    return reply.build();
  }

  private static ComparedColumns compare(CompareColumnsRequest request) {
    Engines.require(request.getEngine());
    var target = new Capabilities(request.getCapabilitiesMap());
    var reply = ComparedColumns.newBuilder().setComplete(true);
    for (ColumnComparisonTable input : request.getTablesList()) {
      YdbTable declared =
          DeclaredTables.compile(input.getDesired(), input.getCurrent(), List.of(), target);
      YdbTable held =
          ObservedTables.read(Identities.subject(input.getSubject()).path(), input.getCurrent());
      Map<String, TableColumn> heldColumns = Tables.columns(held);
      Map<String, TableColumn> declaredColumns = Tables.columns(declared);
      var table =
          reply
              .addTablesBuilder()
              .setSubject(input.getSubject())
              .setCurrentSubject(input.getCurrentSubject());
      for (ColumnComparisonPair pair : input.getPairsList()) {
        TableColumn before = paired(heldColumns, pair.getCurrentColumn());
        TableColumn after =
            ColumnRules.inPlace(before, paired(declaredColumns, pair.getDesiredColumn()), declared);
        var column =
            table
                .addColumnsBuilder()
                .setSubject(pair.getSubject())
                .setCurrentSubject(pair.getCurrentSubject());
        pair.getAspectsList().forEach(aspect -> column.addAspects(receipt(aspect, before, after)));
      }
    }
    return reply.build();
  }

  private static TableColumn paired(Map<String, TableColumn> columns, String name) {
    return Optional.ofNullable(columns.get(name))
        .orElseThrow(
            () -> Refusal.invalid("the paired column %s is not in its table", Reason.name(name)));
  }

  private static ColumnAspectReceipt receipt(
      ColumnAspect aspect, TableColumn held, TableColumn declared) {
    var receipt = ColumnAspectReceipt.newBuilder().setAspect(aspect);
    return (switch (aspect) {
          case COLUMN_TYPE -> {
            String before = ColumnRules.spelling(held);
            String after = ColumnRules.spelling(declared);
            yield receipt.setDifference(difference(before.equals(after), before, after));
          }
          case COLUMN_DEFAULT ->
              receipt.setDifference(
                  difference(
                      held.defaultValue().equals(declared.defaultValue()),
                      held.defaultValue().map(Literal::yql).orElse(""),
                      declared.defaultValue().map(Literal::yql).orElse("")));
          case COLUMN_NULLABILITY ->
              receipt.setNullability(
                  ColumnNullability.newBuilder().setNullable(!declared.notNull()));
          case COLUMN_SEQUENCE -> {
            var differences = ColumnSequenceDifferences.newBuilder();
            Map<ColumnSequenceDifference.Attribute, Function<SerialSequence, Long>> attributes =
                new TreeMap<>(
                    Map.of(
                        ColumnSequenceDifference.Attribute.IDENTITY_START,
                        SerialSequence::start,
                        ColumnSequenceDifference.Attribute.IDENTITY_INCREMENT,
                        SerialSequence::increment));
            attributes.forEach((attribute, value) -> {
              Optional<Long> before = held.sequence().map(value);
              Optional<Long> after = declared.sequence().map(value);
              if (before.isPresent() && after.isPresent() && !before.equals(after)) {
                differences
                    .addChangesBuilder()
                    .setAttribute(attribute)
                    .setCurrent(before.get().toString())
                    .setDesired(after.get().toString());
              }
            });
            yield receipt.setSequence(differences);
          }
          case COLUMN_COLLATION, COLUMN_ASPECT_UNSPECIFIED, UNRECOGNIZED ->
              throw Refusal.invalid("a column has no aspect %s", Reason.term(aspect.name()));
        })
        .build();
  }

  private static ColumnDifference.Builder difference(boolean same, String current, String desired) {
    return ColumnDifference.newBuilder()
        .setRelation(same ? Relation.SAME : Relation.CHANGED)
        .setCurrent(current)
        .setDesired(desired);
  }

  private static ReadColumnDefaultsResult readDefaults(ReadColumnDefaultsRequest request) {
    Engines.require(request.getEngine());
    var reply = ReadColumnDefaultsResult.newBuilder().setComplete(true);
    for (ObservedColumnDefaultInput input : request.getColumnsList()) {
      Optional<Literal> literal =
          Refusal.concerning(
              Identities.subject(input.getSubject()),
              () -> ObservedTables.read(input.getColumn()).defaultValue());
      var receipt = reply.addColumnsBuilder().setSubject(input.getSubject());
      if (literal.isEmpty()) {
        receipt.setKind(ColumnDefaultReceipt.Kind.ABSENT);
      } else if (literal.get().hasText()) {
        receipt
            .setKind(ColumnDefaultReceipt.Kind.LITERAL)
            .setValue(ColumnDefaults.declared(literal.get()));
      } else {
        // Bytes that are not text fit no field of the host but as the YQL that spells them.
        receipt.setKind(ColumnDefaultReceipt.Kind.EXPRESSION).setValue(literal.get().yql());
      }
    }
    return reply.build();
  }
}
