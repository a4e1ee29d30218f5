package ptahydb.database.execute;

import com.google.protobuf.Message;
import java.util.List;
import java.util.Map;
import ptahydb.database.connection.Values;
import ptahydb.database.describe.NativeSettings;
import ptahydb.engine.table.FamiliesRules;
import ptahydb.engine.table.IndexKinds;
import ptahydb.engine.table.PropertiesRules;
import ptahydb.engine.table.Sequences;
import ptahydb.engine.table.StartingLayouts;
import ptahydb.engine.table.TtlRules;
import ptahydb.generated.Family;
import ptahydb.generated.RowTableProperties;
import ptahydb.generated.TableColumn;
import ptahydb.generated.TableTtl;
import ptahydb.generated.YdbIndex;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.type.Literal;
import ptahydb.wire.ydb.table.AlterTableRequest;
import ptahydb.wire.ydb.table.ColumnMeta;
import ptahydb.wire.ydb.table.CreateTableRequest;
import ptahydb.wire.ydb.table.FulltextIndexSettings;
import ptahydb.wire.ydb.table.TableIndex;
import ptahydb.wire.ydb.table.TtlSettings;
import ptahydb.wire.ydb.table.ValueSinceUnixEpochModeSettings;
import tech.ydb.proto.ValueProtos;

/** A row table in the table service's messages, for the few things that YQL cannot say. */
final class NativeTables {
  private NativeTables() {}

  static CreateTableRequest creation(String path, YdbTable table) {
    var request = CreateTableRequest.newBuilder().setPath(path).addAllPrimaryKey(table.key());
    Map<String, String> placement = FamiliesRules.placement(table.families());
    table
        .columns()
        .forEach(
            c -> request.addColumns(column(c).setFamily(placement.getOrDefault(c.name(), ""))));
    table.indexes().forEach(index -> request.addIndexes(index(index)));
    for (Family family : table.families().columnFamilies()) {
      NativeSettings.write(
          Family.SHAPE.group("storage"),
          family,
          request.addColumnFamiliesBuilder().setName(family.name()));
    }
    RowTableProperties properties = table.properties();
    NativeSettings.write(PropertiesRules.ALTERABLE, properties, request);
    TtlRules.of(table).ifPresent(ttl -> request.setTtlSettings(ttl(ttl)));
    properties.attributes().forEach(a -> request.putAttributes(a.name(), a.value().orElse("")));
    properties.uniformPartitions().ifPresent(request::setUniformPartitions);
    for (List<Literal> point : StartingLayouts.points(table)) {
      var tuple = request.getPartitionAtKeysBuilder().addSplitPointsBuilder();
      for (Literal value : point) {
        tuple
            .getTypeBuilder()
            .getTupleTypeBuilder()
            .addElements(Values.optional(Values.type(value.type())));
        tuple.getValueBuilder().addItems(Values.value(value.stored()));
      }
    }
    return request.build();
  }

  private static ColumnMeta.Builder column(TableColumn column) {
    ValueProtos.Type stored = Values.type(column.type());
    ValueProtos.Type type = column.notNull() ? stored : Values.optional(stored);
    var meta =
        ColumnMeta.newBuilder().setName(column.name()).setType(type).setNotNull(column.notNull());
    // YQL stores a default without the Optional of its column.
    column
        .defaultValue()
        .ifPresent(literal ->
            meta.getFromLiteralBuilder().setType(stored).setValue(Values.value(literal.stored())));
    // Without a maximum, the call lets a sequence run past a narrow column's range.
    column
        .sequence()
        .ifPresent(sequence ->
            meta.getFromSequenceBuilder()
                .setName(Sequences.NAME_PREFIX + column.name())
                .setMinValue(1)
                .setMaxValue(largest(column))
                .setStartValue(sequence.start())
                .setIncrement(sequence.increment()));
    return meta;
  }

  /** The last value of a Serial column. */
  static long largest(TableColumn column) {
    return switch (column.type().kind()) {
      case INT16 -> Short.MAX_VALUE;
      case INT32 -> Integer.MAX_VALUE;
      default -> Long.MAX_VALUE;
    };
  }

  private static TableIndex.Builder index(YdbIndex index) {
    var message =
        TableIndex.newBuilder()
            .setName(index.name())
            .addAllIndexColumns(index.columns())
            .addAllDataColumns(index.cover());
    // Asking for a kind's builder selects that kind.
    Message.Builder options =
        switch (index.kind()) {
          case VECTOR_KMEANS_TREE ->
              message.getGlobalVectorKmeansTreeIndexBuilder().getVectorSettingsBuilder();
          case FULLTEXT_PLAIN ->
              analyzers(
                  message.getGlobalFulltextPlainIndexBuilder().getFulltextSettingsBuilder(), index);
          case FULLTEXT_RELEVANCE ->
              analyzers(
                  message.getGlobalFulltextRelevanceIndexBuilder().getFulltextSettingsBuilder(),
                  index);
          default ->
              message.getFieldBuilder(
                  TableIndex.getDescriptor().findFieldByName(index.kind().nativeName()));
        };
    NativeSettings.write(IndexKinds.options(index.kind()), index.options(), options);
    return message;
  }

  private static Message.Builder analyzers(FulltextIndexSettings.Builder settings, YdbIndex index) {
    return settings.addColumnsBuilder().setColumn(index.columns().getFirst()).getAnalyzersBuilder();
  }

  static AlterTableRequest ttlChange(String path, TableTtl ttl) {
    return AlterTableRequest.newBuilder().setPath(path).setSetTtlSettings(ttl(ttl)).build();
  }

  /** A TTL of one tier that deletes. */
  private static TtlSettings ttl(TableTtl ttl) {
    var settings = TtlSettings.newBuilder();
    int seconds = (int) ttl.tiers().getFirst().interval().toSeconds();
    ttl.unit()
        .ifPresentOrElse(
            unit ->
                settings
                    .getValueSinceUnixEpochBuilder()
                    .setColumnName(ttl.column())
                    .setExpireAfterSeconds(seconds)
                    .setColumnUnit(ValueSinceUnixEpochModeSettings.Unit.valueOf(unit.nativeName())),
            () ->
                settings
                    .getDateTypeColumnBuilder()
                    .setColumnName(ttl.column())
                    .setExpireAfterSeconds(seconds));
    ttl.runInterval().ifPresent(run -> settings.setRunIntervalSeconds((int) run.toSeconds()));
    return settings.build();
  }
}
