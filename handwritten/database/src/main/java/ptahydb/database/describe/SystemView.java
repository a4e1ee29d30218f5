package ptahydb.database.describe;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import ptahydb.database.session.Session;
import ptahydb.engine.family.streaming.StreamingRules;
import ptahydb.engine.family.workload.ClassifierRules;
import ptahydb.engine.family.workload.PoolRules;
import ptahydb.generated.Classifier;
import ptahydb.generated.ResourcePool;
import ptahydb.generated.StreamingQuery;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Binder;
import ptahydb.kernel.model.Setting;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Known;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.yql.Yql;
import tech.ydb.proto.ValueProtos.ResultSet;
import tech.ydb.proto.ValueProtos.Value;

/**
 * A family that YDB describes only in a view under {@code .sys}: an object is a row, and a
 * setting's native name is its column.
 *
 * @param key the column of an object's name or, for an object in the scheme, of its path
 */
public record SystemView<T>(FamilyRules<T> rules, String view, String key) {

  public static final SystemView<ResourcePool> POOLS =
      new SystemView<>(PoolRules.INSTANCE, "resource_pools", "Name");
  public static final SystemView<Classifier> CLASSIFIERS =
      new SystemView<>(ClassifierRules.INSTANCE, "resource_pool_classifiers", "Name");
  static final SystemView<StreamingQuery> QUERIES =
      new SystemView<>(StreamingRules.INSTANCE, "streaming_queries", "Path");

  /** The families that no directory lists. */
  public static final List<SystemView<?>> DATABASE_WIDE = List.of(POOLS, CLASSIFIERS);

  /** Every object of a family of the whole database, in name order. */
  public Map<Subject, Known<T>> all(Session session) {
    Map<Subject, Known<T>> objects = new TreeMap<>(Comparator.comparing(Subject::path));
    for (Map<String, String> row : rows(session, "*", "")) {
      Subject subject =
          Subject.object(rules.model().kind(), new SchemePath("", row.getOrDefault(key, "")));
      objects.put(subject, object(subject, row));
    }
    return objects;
  }

  /** One object of the whole database. The view is complete, so no row is proof of absence. */
  Optional<Known<T>> named(Session session, Subject subject, String unusedPath) {
    return Optional.of(
        one(session, subject, "*", subject.path().name()).orElseGet(Known.Absent::new));
  }

  /** One object that a directory lists. The view's other columns are its state and its history. */
  Optional<Known<T>> listed(Session session, Subject subject, String path) {
    List<String> columns =
        rules.model().shape().settings().stream()
            .flatMap(setting -> setting.facts().nativePaths().stream())
            .toList();
    try {
      return one(session, subject, Yql.names(columns), path)
          .or(() ->
              Optional.of(
                  new Known.Unread<>(
                      Reason.of("%s has no row for it", Reason.term(".sys/" + view)))));
    } catch (Refusal refusal) {
      refusal.rethrowIfUnavailable();
      return Optional.of(new Known.Unread<>(refusal.reason()));
    }
  }

  private Optional<Known<T>> one(Session session, Subject subject, String columns, String name) {
    return rows(session, columns, " WHERE " + Yql.name(key) + " = " + Yql.text(name) + "u").stream()
        .findFirst()
        .map(row -> object(subject, row));
  }

  private Known<T> object(Subject subject, Map<String, String> row) {
    return Descriptions.attempt(() -> {
      Map<String, String> left = new TreeMap<>(row);
      left.remove(key);
      List<Entry> entries = new ArrayList<>();
      for (Setting<T, ?> setting : rules.model().shape().settings()) {
        for (String column : setting.facts().nativePaths()) {
          String value = left.remove(column);
          if (value == null && setting.defaultValue().isPresent()) {
            throw Refusal.unsupported("YDB does not state its %s", setting);
          }
          // An option that a statement left out is an empty text.
          if (value != null && !value.isEmpty()) {
            entries.add(new Entry(setting.key(), Declaration.text(value)));
          }
        }
      }
      // A setting of a later release would be lost if the object were made anew.
      left.values().removeIf(value -> value.isEmpty() || value.equals("false"));
      if (!left.isEmpty()) {
        throw Refusal.unsupported(
            "it holds %s, which this provider does not know",
            Reason.name(left.keySet().iterator().next()));
      }
      T value = Binder.bindHeld(rules.model().shape(), Declaration.mapping(entries));
      new ModelValue<>(rules, subject, value).creation().validate();
      return value;
    });
  }

  /** Each row's cells by their columns, less those that say "not set". */
  private List<Map<String, String>> rows(Session session, String columns, String condition) {
    ResultSet set = session.connection().systemView(view, columns, condition);
    List<Map<String, String>> rows = new ArrayList<>();
    for (Value row : set.getRowsList()) {
      Map<String, String> cells = new HashMap<>();
      for (int i = 0; i < row.getItemsCount(); i++) {
        String column = set.getColumns(i).getName();
        cell(row.getItems(i)).ifPresent(text -> cells.put(column, text));
      }
      rows.add(cells);
    }
    return rows;
  }

  /** YDB writes a limit that is not set as -1. */
  private static Optional<String> cell(Value value) {
    return value.getAllFields().values().stream()
        .filter(held ->
            !value.hasNullFlagValue()
                && !(held instanceof Number number && number.doubleValue() == -1))
        .map(held -> value.hasBytesValue() ? value.getBytesValue().toStringUtf8() : held.toString())
        .findFirst();
  }
}
