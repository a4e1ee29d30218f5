package ptahydb.engine.table;

import static java.util.stream.Collectors.joining;
import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.term;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import ptahydb.engine.common.Comment;
import ptahydb.engine.common.TableComments;
import ptahydb.generated.RowTableProperties;
import ptahydb.generated.TableColumn;
import ptahydb.generated.YdbIndex;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Mention;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Hazard;
import ptahydb.kernel.plan.Need;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.type.ColumnType.Kind;
import ptahydb.kernel.yql.Yql;

/** A table as a whole: what makes one valid, and its creation and removal. */
public final class TableRules implements FamilyRules<YdbTable> {
  public static final TableRules INSTANCE = new TableRules();

  private static final Set<Kind> UNORDERED =
      Set.of(Kind.FLOAT, Kind.DOUBLE, Kind.JSON, Kind.JSON_DOCUMENT, Kind.YSON);

  private TableRules() {}

  @Override
  public Model<YdbTable> model() {
    return YdbTable.MODEL;
  }

  @Override
  public void validate(Subject subject, YdbTable table) {
    if (table.columns().isEmpty()) {
      throw Refusal.invalid("a table needs a column");
    }
    validateEach("column", table.columns(), TableColumn::name, ColumnRules::validate);
    if (table.key().isEmpty()) {
      throw Refusal.unsupported("YDB needs a primary key; mark the columns that make it");
    }
    Refusal.checking(Reason.of("primary key"), () -> validateKey(table.key(), table));
    validateEach(
        "index",
        table.indexes(),
        YdbIndex::name,
        index -> {
          IndexRules.INSTANCE.validate(Subject.index(subject.path(), index.name()), index);
          IndexKinds.validateColumns(index, table);
        });
    PropertiesRules.INSTANCE.validate(subject, table.properties());
    FamiliesRules.INSTANCE.validate(subject, table.families());
    StorageRules.INSTANCE.validate(subject, table.storage());
    TtlRules.of(table).ifPresent(ttl -> TtlRules.validateColumn(ttl, table));
    if (Tables.storedByColumn(table)) {
      StorageRules.validateTable(table);
    }
    FamiliesRules.validateColumns(table);
    StartingLayouts.validate(table);
  }

  private static <P> void validateEach(
      String noun, List<P> parts, Function<P, String> naming, Consumer<P> check) {
    var names = new HashSet<String>();
    for (P part : parts) {
      Mention named = Reason.of("%s %s", term(noun), name(naming.apply(part)));
      Refusal.checking(named, () -> check.accept(part));
      if (!names.add(naming.apply(part))) {
        throw Refusal.invalid("%s is declared twice", named);
      }
    }
  }

  static void validateKey(List<String> key, YdbTable table) {
    if (Set.copyOf(key).size() < key.size()) {
      throw Refusal.unsupported("it names a column twice");
    }
    for (String member : key) {
      ColumnType type = Tables.named(table, member).type();
      if (UNORDERED.contains(type.kind())) {
        throw Refusal.unsupported(
            "column %s is %s, which YDB does not take in a key", name(member), type);
      }
    }
  }

  @Override
  public YdbTable withoutIdle(YdbTable table) {
    return new YdbTable(
        table.columns().stream().map(ColumnRules.INSTANCE::withoutIdle).toList(),
        table.key(),
        table.indexes().stream().map(IndexRules.INSTANCE::withoutIdle).toList(),
        FamiliesRules.INSTANCE.effective(table.families()),
        PropertiesRules.INSTANCE.withoutIdle(table.properties()),
        table.storage());
  }

  @Override
  public YdbTable outcome(YdbTable held, YdbTable declared) {
    return effective(
        new YdbTable(
            declared.columns(),
            declared.key(),
            declared.indexes(),
            FamiliesRules.INSTANCE.outcome(held.families(), declared.families()),
            PropertiesRules.INSTANCE.outcome(held.properties(), declared.properties()),
            StorageRules.INSTANCE.outcome(held.storage(), declared.storage())));
  }

  @Override
  public void check(Change<YdbTable> change, Capabilities target) {
    if (change instanceof Change.Create<YdbTable>(YdbTable table)) {
      table.indexes().forEach(index -> IndexKinds.require(index, target));
      IndexKinds.refuseBesideTtl(table);
      if (Tables.storedByColumn(table)) {
        table.columns().forEach(column -> StorageRules.requireType(column, target));
      }
      table.columns().stream()
          .filter(Sequences::tuned)
          .forEach(column ->
              Refusal.checking(
                  Reason.of("column %s", name(column.name())),
                  () -> Sequences.check(column, target)));
    }
  }

  @Override
  public Optional<Reason> whyNoText(Change<YdbTable> change) {
    if (!(change instanceof Change.Create<YdbTable>(YdbTable table))) {
      return Optional.empty();
    }
    if (!TableComments.without(table.properties()).attributes().isEmpty()) {
      return Optional.of(Reason.of("the table has attributes, which YQL cannot set"));
    }
    if (StartingLayouts.splitsBelowZero(table)) {
      return Optional.of(Reason.of("YQL takes no negative split point"));
    }
    return TtlRules.of(table).flatMap(ttl -> TtlRules.INSTANCE.whyNoText(new Change.Create<>(ttl)));
  }

  @Override
  public List<String> statements(Subject subject, Change<YdbTable> change) {
    return switch (change) {
      case Change.Create<YdbTable>(YdbTable table) ->
          Stream.of(
                  Stream.of(create(subject.path(), table)),
                  table.columns().stream()
                      .filter(Sequences::tuned)
                      .flatMap(column -> Sequences.alter(subject.path(), column, true).stream()),
                  TableComments.of(subject.path(), table).stream().map(Comment::statement))
              .flatMap(part -> part)
              .toList();
      case Change.Drop<YdbTable> _ -> List.of(drop(subject.path()));
      case Change.Alter<YdbTable> _ -> throw Refusal.invalid("a table changes part by part");
    };
  }

  public static String drop(SchemePath path) {
    return "DROP TABLE " + path.yql();
  }

  private static String create(SchemePath path, YdbTable table) {
    Map<String, String> placement = FamiliesRules.placement(table.families());
    List<String> lines = new ArrayList<>();
    table
        .columns()
        .forEach(c -> lines.add(ColumnRules.definition(c, placement.getOrDefault(c.name(), ""))));
    lines.add("PRIMARY KEY (" + Yql.names(table.key()) + ")");
    table.indexes().forEach(index -> lines.add(IndexRules.definition(index)));
    lines.addAll(FamiliesRules.definitions(table.families()));
    String settings =
        Stream.of(
                Tables.storedByColumn(table) ? "STORE = COLUMN" : "",
                table
                    .storage()
                    .partitions()
                    .map(shards -> "AUTO_PARTITIONING_MIN_PARTITIONS_COUNT = " + shards)
                    .orElse(""),
                TtlRules.of(table).map(TtlRules::yql).orElse(""),
                RowTableProperties.SHAPE.upperCaseYql(
                    table.properties(), PropertiesRules.ALTERABLE),
                StartingLayouts.yql(table))
            .filter(setting -> !setting.isEmpty())
            .collect(joining(", "));
    return "CREATE TABLE "
        + path.yql()
        + " (\n    "
        + String.join(",\n    ", lines)
        + "\n)"
        + Yql.clause("PARTITION BY HASH", Yql.names(table.storage().hashColumns()))
        + Yql.clause("WITH", settings);
  }

  @Override
  public Hazard hazard(Change<YdbTable> change) {
    return change instanceof Change.Create
        ? Hazard.additive("creates a table")
        : Hazard.destructive("the table's rows and indexes are lost");
  }

  @Override
  public List<Need> needs(YdbTable table) {
    return TtlRules.of(table).map(TtlRules.INSTANCE::needs).orElse(List.of());
  }
}
