package ptahydb.sandbox.query;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.SCHEME_ERROR;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.scheme.SchemeObject;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.scheme.SchemeTree;
import ptahydb.sandbox.value.Wire;
import ptahydb.sandbox.yql.Clause;
import ptahydb.sandbox.yql.ObjectStatement;
import tech.ydb.proto.scheme.SchemeOperationProtos.Entry;
import tech.ydb.proto.table.YdbTable.ColumnMeta;
import tools.jackson.databind.json.JsonMapper;

/** External tables over an object storage. They can be described, and not read. */
public final class ExternalTables extends ObjectKeeper<ExternalTables.ExternalTable> {

  private static final JsonMapper JSON = new JsonMapper();
  private static final Pattern PLAIN =
      Pattern.compile(
          "FORMAT|COMPRESSION|FILE_PATTERN|CSV_DELIMITER|DATA\\.(INTERVAL\\.UNIT|(DATETIME|TIMESTAMP)\\.FORMAT(_NAME)?)");

  /** The content holds each option as YDB describes it: a JSON list. */
  public record ExternalTable(
      SchemePath source, String location, List<ColumnMeta> columns, Map<String, String> content)
      implements SchemeObject {
    @Override
    public Entry.Type entryType() {
      return Entry.Type.EXTERNAL_TABLE;
    }
  }

  ExternalTables(SchemeTree tree, Release release) {
    super(tree, release, ExternalTable.class);
  }

  @Override
  void requireSupport(ObjectStatement statement) {
    new DataSources(tree, release).requireSupport(statement);
  }

  @Override
  ExternalTable define(
      ObjectStatement statement, Map<String, SettingValue> options, Optional<ExternalTable> held) {
    SchemePath source = SchemePath.DATABASE.resolve(take(options, "DATA_SOURCE").text());
    String location = take(options, "LOCATION").text();
    Failure.refuseIf(
        !tree.get(source, DataSources.DataSource.class).type().equals(DataSources.OBJECT_STORAGE),
        SCHEME_ERROR,
        "Only ObjectStorage source type supported");
    Map<String, String> content = new TreeMap<>();
    Map<String, String> projection = new TreeMap<>();
    options.forEach((name, option) -> {
      if (name.startsWith("PROJECTION.") || name.equals("STORAGE.LOCATION.TEMPLATE")) {
        projection.put(option.name(), option.text());
      } else if (name.equals("PARTITIONED_BY")) {
        content.put(name, JSON.readTree(option.text()).toString());
      } else if (PLAIN.matcher(name).matches()) {
        content.put(name, JSON.writeValueAsString(List.of(option.text())));
      } else {
        throw new Failure(SCHEME_ERROR, "Unknown attribute " + option.name());
      }
    });
    if (!projection.isEmpty()) {
      content.put(
          "PROJECTION", JSON.writeValueAsString(List.of(JSON.writeValueAsString(projection))));
    }
    List<ColumnMeta> columns =
        statement.columns().stream()
            .map(Clause.AddColumn.class::cast)
            .map(column ->
                ColumnMeta.newBuilder()
                    .setName(column.name())
                    .setType(Wire.type(column.type()))
                    .build())
            .toList();
    return new ExternalTable(source, location, columns, content);
  }

  /** A table whose source was dropped from under it cannot be dropped. */
  @Override
  void requireUnused(SchemePath path) {
    tree.get(tree.get(path, ExternalTable.class).source(), DataSources.DataSource.class);
  }
}
