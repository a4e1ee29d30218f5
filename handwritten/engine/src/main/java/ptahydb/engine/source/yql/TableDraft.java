package ptahydb.engine.source.yql;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import ptahydb.engine.source.SourceValues;
import ptahydb.engine.source.SourceValues.Sourced;
import ptahydb.engine.source.TableValues;
import ptahydb.engine.source.yql.YqlSchema.Origin;
import ptahydb.engine.table.ColumnPropertiesRules;
import ptahydb.engine.table.FamiliesRules;
import ptahydb.engine.table.IndexKinds;
import ptahydb.engine.table.IndexRules;
import ptahydb.engine.table.TableDeclaration;
import ptahydb.engine.table.TableDeclaration.Column;
import ptahydb.engine.table.TableDeclaration.Index;
import ptahydb.generated.ColumnFamilies;
import ptahydb.generated.ColumnProperties;
import ptahydb.generated.Family;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Binder;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.source.Declaration.Mapping;
import ptahydb.kernel.yql.Token;
import ptahydb.kernel.yql.YqlFault;

/** One table, as its CREATE and the later statements of a load leave it. */
final class TableDraft {
  /** The table in the host's common terms, and the rest as its facets. */
  record Declared(YqlSchema.Table table, List<Sourced<Origin>> facets) {}

  private record IndexDraft(Index index, Mapping settings) {}

  private final SchemePath path;
  private final Origin origin;
  private final Map<String, ColumnDraft> columns = new LinkedHashMap<>();
  private final Map<String, IndexDraft> indexes = new LinkedHashMap<>();
  private final Map<String, Mapping> families = new LinkedHashMap<>();
  private final Set<String> key = new LinkedHashSet<>();
  private Mapping settings = Declaration.mapping(List.of());

  TableDraft(SchemePath path, Origin origin) {
    this.path = path;
    this.origin = origin;
  }

  SchemePath path() {
    return path;
  }

  Optional<ColumnDraft> column(String name) {
    return Optional.ofNullable(columns.get(name));
  }

  /** Whether it has a sync, async or unique index of that name. */
  boolean hasCommonIndex(String name) {
    IndexDraft draft = indexes.get(name);
    return draft != null && IndexKinds.special(draft.index().type()).isEmpty();
  }

  boolean hasFamily(String name) {
    return families.containsKey(name) || name.equals(FamiliesRules.DEFAULT);
  }

  void add(ColumnDraft column) {
    if (columns.putIfAbsent(column.name(), column) != null) {
      throw YqlFault.invalid(
          column.placed(), "column %s is declared twice", Reason.name(column.name()));
    }
  }

  void add(Token start, Index index, List<Entry> stated) {
    var draft = new IndexDraft(index, Declaration.mapping(stated));
    if (indexes.putIfAbsent(index.name(), draft) != null) {
      throw YqlFault.invalid(start, "index %s is declared twice", Reason.name(index.name()));
    }
  }

  void addFamily(Token start, String name, List<Entry> stated) {
    if (families.containsKey(name)) {
      throw YqlFault.invalid(start, "FAMILY %s is declared twice", Reason.name(name));
    }
    setFamily(name, stated);
  }

  void setKey(Token after, List<String> names) {
    if (names.isEmpty()) {
      throw YqlFault.invalid(after, "a YDB table needs a PRIMARY KEY (...)");
    }
    for (String name : names) {
      if (!columns.containsKey(name)) {
        throw YqlFault.invalid(after, "the key names %s, which is no column", Reason.name(name));
      }
      if (!key.add(name)) {
        throw YqlFault.invalid(after, "the key names column %s twice", Reason.name(name));
      }
    }
  }

  /** Each of the three setters checks its part at once, so that a refusal has its statement. */
  void set(List<Entry> stated) {
    settings = over(settings, stated);
    check(this::declareSettings);
  }

  void setIndex(String name, List<Entry> stated) {
    IndexDraft before = Objects.requireNonNull(indexes.get(name));
    var after = new IndexDraft(before.index(), over(before.settings(), stated));
    indexes.put(name, after);
    check(facets -> declareIndex(after, facets));
  }

  void setFamily(String name, List<Entry> stated) {
    Mapping after = over(families.getOrDefault(name, Declaration.mapping(List.of())), stated);
    families.put(name, after);
    Binder.bind(
        Family.SHAPE,
        Stream.concat(Stream.of(Family.NAME), Family.SHAPE.group("storage").stream()).toList(),
        with(after, new Entry(Family.NAME.key(), Declaration.text(name))));
  }

  private static Mapping over(Mapping earlier, List<Entry> later) {
    Mapping kept = earlier.without(later.stream().map(Entry::key).toArray(String[]::new));
    return Declaration.mapping(Stream.concat(kept.entries().stream(), later.stream()).toList());
  }

  private static Mapping with(Mapping settings, Entry added) {
    return Declaration.mapping(
        Stream.concat(settings.entries().stream(), Stream.of(added)).toList());
  }

  private void check(Consumer<TableValues<Origin>> part) {
    var _ = facets(part);
  }

  private List<Sourced<Origin>> facets(Consumer<TableValues<Origin>> parts) {
    var values = new SourceValues<Origin>();
    parts.accept(new TableValues<>(values, origin));
    return values.values();
  }

  Declared declare() {
    List<Index> common =
        indexes.values().stream()
            .map(IndexDraft::index)
            .filter(it -> hasCommonIndex(it.name()))
            .toList();
    List<Column> declared = columns.values().stream().map(ColumnDraft::column).toList();
    return new Declared(
        new YqlSchema.Table(
            new TableDeclaration(path, declared, List.copyOf(key), common, List.of()), origin),
        facets(facets -> {
          declareSettings(facets);
          declareFamilies(facets);
          declareNullableKeys(facets);
          indexes.values().forEach(index -> declareIndex(index, facets));
        }));
  }

  private void declareSettings(TableValues<?> facets) {
    Subject table = Subject.table(path);
    facets.settings(table, Refusal.concerning(table, () -> TableSettings.asInYaml(settings)));
  }

  private void declareFamilies(TableValues<?> facets) {
    Map<String, List<Declaration>> members = new HashMap<>();
    for (ColumnDraft column : columns.values()) {
      if (!hasFamily(column.family())) {
        throw YqlFault.invalid(
            column.placed(), "the table declares no FAMILY %s", Reason.name(column.family()));
      }
      members
          .computeIfAbsent(column.family(), _ -> new ArrayList<>())
          .add(Declaration.text(column.name()));
    }
    members.remove(FamiliesRules.DEFAULT);
    List<Entry> declared = new ArrayList<>();
    families.forEach((name, stated) -> {
      List<Declaration> fields = members.get(name);
      declared.add(
          new Entry(
              name,
              fields == null
                  ? stated
                  : with(stated, new Entry(Family.FIELDS.key(), Declaration.sequence(fields)))));
    });
    facets.settings(
        Subject.table(path),
        Declaration.mapping(
            List.of(
                new Entry(ColumnFamilies.COLUMN_FAMILIES.key(), Declaration.mapping(declared)))));
  }

  /** YDB refuses a nullable key in a column table, which Ptah therefore creates NOT NULL. */
  private void declareNullableKeys(TableValues<?> facets) {
    boolean byColumn = TableSettings.storesByColumn(settings);
    for (ColumnDraft column : columns.values()) {
      if (key.contains(column.name())
          && column.column().nullable()
          && !byColumn
          && !column.isSerial()) {
        facets.settings(
            Subject.column(path, column.name()),
            Binder.encode(ColumnProperties.SHAPE, ColumnPropertiesRules.NULLABLE_KEY));
      }
    }
  }

  private void declareIndex(IndexDraft draft, TableValues<?> facets) {
    Index index = draft.index();
    IndexKinds.special(index.type())
        .ifPresentOrElse(
            kind ->
                facets.specialIndex(
                    path,
                    IndexRules.of(index.name(), kind, index.columns(), index.cover()),
                    draft.settings(),
                    ""),
            () -> facets.settings(Subject.index(path, index.name()), draft.settings()));
  }
}
