package ptahydb.database.describe;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import ptahydb.database.connection.Values;
import ptahydb.database.session.Session;
import ptahydb.engine.family.external.DataSourceRules;
import ptahydb.engine.family.external.ExternalTableRules;
import ptahydb.generated.DataSource;
import ptahydb.generated.ExternalTable;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Binder;
import ptahydb.kernel.model.CompoundType;
import ptahydb.kernel.model.Option;
import ptahydb.kernel.model.PlainColumn;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Known;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Json;
import ptahydb.wire.ydb.scheme.Entry;
import ptahydb.wire.ydb.table.ColumnMeta;
import ptahydb.wire.ydb.table.DescribeExternalDataSourceRequest;
import ptahydb.wire.ydb.table.DescribeExternalDataSourceResult;
import ptahydb.wire.ydb.table.DescribeExternalTableRequest;
import ptahydb.wire.ydb.table.DescribeExternalTableResult;

/** Data sources and external tables, from YDB's description back to what a statement said. */
public final class ExternalObjects {

  /** What reads a data source, which the server keeps among its options. */
  private static final String REFERENCES = "REFERENCES";

  /** YDB gathers the options of partition projection into this one, as a JSON object. */
  private static final String PROJECTION = "PROJECTION";

  private ExternalObjects() {}

  private static Optional<DescribeExternalDataSourceResult> describeSource(
      Session session, String path) {
    return session
        .connection()
        .describe(
            DescribeExternalDataSourceRequest.newBuilder(),
            path,
            DescribeExternalDataSourceResult.getDefaultInstance());
  }

  /** Whether an external table or a tier holds on to the data source. */
  public static boolean isReferenced(Session session, String path) {
    return describeSource(session, path)
        .filter(source -> !strings(source.getPropertiesOrDefault(REFERENCES, "[]")).isEmpty())
        .isPresent();
  }

  static Optional<Known<DataSource>> source(Session session, Subject subject, String path) {
    return describeSource(session, path)
        .map(described ->
            Descriptions.attempt(() -> {
              Descriptions.requireRecognized(described);
              Map<String, String> options = new HashMap<>(described.getPropertiesMap());
              options.remove(REFERENCES);
              String method = Objects.requireNonNullElse(options.remove("AUTH_METHOD"), "");
              var source =
                  new DataSource(
                      DataSource.SOURCE_TYPE
                          .type()
                          .read(Declaration.text(described.getSourceType())),
                      Optional.of(described.getLocation()).filter(location -> !location.isEmpty()),
                      DataSource.AUTH_METHOD.type().read(Declaration.text(method)),
                      options(options),
                      Optional.empty());
              return held(DataSourceRules.INSTANCE, session, subject, source, described.getSelf());
            }));
  }

  static Optional<Known<ExternalTable>> table(Session session, Subject subject, String path) {
    return session
        .connection()
        .describe(
            DescribeExternalTableRequest.newBuilder(),
            path,
            DescribeExternalTableResult.getDefaultInstance())
        .map(described ->
            Descriptions.attempt(() -> {
              Descriptions.requireRecognized(described);
              var table =
                  new ExternalTable(
                      described.getDataSourcePath(),
                      ExternalTable.LOCATION.type().read(Declaration.text(described.getLocation())),
                      described.getColumnsList().stream().map(ExternalObjects::column).toList(),
                      options(content(described.getContentMap())),
                      Optional.empty());
              return held(
                  ExternalTableRules.INSTANCE, session, subject, table, described.getSelf());
            }));
  }

  private static <T> T held(
      FamilyRules<T> rules, Session session, Subject subject, T described, Entry self) {
    T value = rules.withoutIdle(rules.within(session.root(), described));
    rules.validate(subject, value);
    return Descriptions.withAccess(rules.model().shape(), value, self);
  }

  private static PlainColumn column(ColumnMeta column) {
    return new PlainColumn(
        column.getName(),
        Values.columnType(column.getType())
            .orElseThrow(() ->
                Refusal.unsupported(
                    "no declaration can state the type of column %s",
                    Reason.name(column.getName()))),
        column.getNotNull() || !column.getType().hasOptionalType());
  }

  /** YDB describes each option of a table as a JSON list, and most as a list of one. */
  private static Map<String, String> content(Map<String, String> described) {
    Map<String, String> options = new HashMap<>();
    described.forEach((name, json) -> {
      List<String> items = strings(json);
      if (name.equals(ExternalTableRules.PARTITIONED_BY)) {
        options.put(name, json);
      } else if (items.size() != 1) {
        throw Refusal.unsupported("option %s is not one text", Reason.name(name));
      } else if (name.equals(PROJECTION)) {
        Binder.mapping(Json.read(items.getFirst().getBytes(UTF_8)))
            .entries()
            .forEach(entry -> options.put(entry.key(), text(entry.value())));
      } else {
        options.put(name, items.getFirst());
      }
    });
    return options;
  }

  private static List<String> strings(String json) {
    if (Json.read(json.getBytes(UTF_8)) instanceof Declaration.Sequence list) {
      return list.items().stream().map(ExternalObjects::text).toList();
    }
    throw Refusal.unsupported("an option is not described as a list");
  }

  private static String text(Declaration value) {
    if (value instanceof Declaration.Scalar scalar) {
      return scalar.text();
    }
    throw Refusal.unsupported("an option holds more than text");
  }

  private static List<Option> options(Map<String, String> described) {
    return new CompoundType.Options()
        .read(
            Declaration.mapping(
                described.entrySet().stream()
                    .map(option ->
                        new Declaration.Entry(option.getKey(), Declaration.text(option.getValue())))
                    .toList()));
  }
}
