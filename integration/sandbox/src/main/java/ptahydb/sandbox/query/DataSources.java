package ptahydb.sandbox.query;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.GENERIC_ERROR;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.PRECONDITION_FAILED;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.SCHEME_ERROR;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.UNSUPPORTED;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Flag;
import ptahydb.sandbox.core.Line;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.scheme.SchemeObject;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.scheme.SchemeTree;
import ptahydb.sandbox.table.Table;
import ptahydb.sandbox.table.Tier;
import ptahydb.sandbox.yql.ObjectStatement;
import ptahydb.sandbox.yql.ObjectStatement.Verb;
import tech.ydb.proto.scheme.SchemeOperationProtos.Entry;
import tech.ydb.proto.table.YdbTable.TtlSettings;

/** External data sources. Nothing is ever fetched from one. */
public final class DataSources extends ObjectKeeper<DataSources.DataSource> {

  /** What each way of signing in takes. A secret is named by one of two options after its stem. */
  private static final Map<String, List<String>> CREDENTIALS =
      Map.of(
          "NONE", List.of(),
          "BASIC", List.of("LOGIN", "PASSWORD_SECRET"),
          "TOKEN", List.of("TOKEN_SECRET"),
          "SERVICE_ACCOUNT", List.of("SERVICE_ACCOUNT_ID", "SERVICE_ACCOUNT_SECRET"),
          "MDB_BASIC",
              List.of("SERVICE_ACCOUNT_ID", "SERVICE_ACCOUNT_SECRET", "LOGIN", "PASSWORD_SECRET"),
          "AWS", List.of("AWS_ACCESS_KEY_ID_SECRET", "AWS_SECRET_ACCESS_KEY_SECRET", "AWS_REGION"));

  static final String OBJECT_STORAGE = "ObjectStorage";

  /** The properties include AUTH_METHOD and the credentials, with each secret's path absolute. */
  public record DataSource(String type, String location, Map<String, String> properties)
      implements SchemeObject {
    @Override
    public Entry.Type entryType() {
      return Entry.Type.EXTERNAL_DATA_SOURCE;
    }
  }

  public DataSources(SchemeTree tree, Release release) {
    super(tree, release, DataSource.class);
  }

  @Override
  void requireSupport(ObjectStatement statement) {
    Failure.refuseIf(
        !release.has(Flag.EXTERNAL_DATA_SOURCES),
        UNSUPPORTED,
        "External data sources are disabled");
    Failure.refuseIf(
        statement.verb() == Verb.ALTER,
        GENERIC_ERROR,
        "Alter operation for " + statement.kind() + " objects is not implemented");
    Failure.refuseIf(
        statement.verb() == Verb.CREATE_OR_REPLACE && !release.has(Flag.REPLACE_EXTERNAL_OBJECTS),
        PRECONDITION_FAILED,
        "Unsupported: feature flag EnableReplaceIfExistsForExternalEntities is off");
  }

  @Override
  DataSource define(
      ObjectStatement statement, Map<String, SettingValue> options, Optional<DataSource> held) {
    String type = take(options, "SOURCE_TYPE").text();
    String location = options.containsKey("LOCATION") ? take(options, "LOCATION").text() : "";
    SettingValue method = take(options, "AUTH_METHOD");
    Map<String, String> properties = new TreeMap<>(Map.of("AUTH_METHOD", method.text()));
    for (String name :
        Optional.ofNullable(CREDENTIALS.get(method.text()))
            .orElseThrow(() -> method.invalid("a known method"))) {
      if (options.containsKey(name + "_PATH") && !release.before(Line.V25_4)) {
        SchemePath secret = SchemePath.DATABASE.resolve(take(options, name + "_PATH").text());
        tree.get(secret, Secrets.Secret.class);
        properties.put(name + "_PATH", secret.toString());
      } else {
        String key = name.endsWith("_SECRET") ? name + "_NAME" : name;
        properties.put(key, take(options, key).text());
      }
    }
    Failure.refuseIf(
        type.equals(OBJECT_STORAGE) && !options.isEmpty(),
        SCHEME_ERROR,
        "ObjectStorage source doesn't support any properties");
    options.forEach((name, option) -> properties.put(name, option.text()));
    if (held.isPresent()) {
      Failure.refuseIf(
          !held.get().type().equals(type),
          SCHEME_ERROR,
          "Changing external data source type is not allowed");
      requireNone(tieredTables(statement.path()));
    }
    return new DataSource(type, location, properties);
  }

  /** Before 25.4, YDB drops a source from under its external tables. */
  @Override
  void requireUnused(SchemePath path) {
    requireNone(release.before(Line.V25_4) ? tieredTables(path) : references(path).stream());
  }

  private static void requireNone(Stream<SchemePath> dependents) {
    for (SchemePath dependent : dependents.toList()) {
      throw new Failure(
          SCHEME_ERROR,
          "Other entities depend on this data source, please remove them at the beginning: "
              + dependent);
    }
  }

  public List<SchemePath> references(SchemePath source) {
    return Stream.concat(
            tree.byPath(ExternalTables.ExternalTable.class).entrySet().stream()
                .filter(table -> table.getValue().source().equals(source))
                .map(Map.Entry::getKey),
            tieredTables(source))
        .toList();
  }

  private Stream<SchemePath> tieredTables(SchemePath source) {
    return tree.byPath(Table.class).entrySet().stream()
        .filter(table -> namedBy(table.getValue().ttl()).anyMatch(source::equals))
        .map(Map.Entry::getKey);
  }

  void requireThoseOf(TtlSettings ttl) {
    namedBy(ttl).forEach(path -> tree.get(path, DataSource.class));
  }

  private static Stream<SchemePath> namedBy(TtlSettings ttl) {
    return Tier.of(ttl).stream().flatMap(tier -> tier.storage().stream());
  }
}
