package ptahydb.engine.source.yql;

import static ptahydb.kernel.Reason.name;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import ptahydb.engine.source.TableValues;
import ptahydb.engine.statement.TableElement;
import ptahydb.engine.table.ColumnPropertiesRules;
import ptahydb.engine.table.DeclaredTypes;
import ptahydb.engine.table.FamiliesRules;
import ptahydb.engine.table.IndexKinds;
import ptahydb.engine.table.IndexRules;
import ptahydb.engine.table.TableDeclaration;
import ptahydb.engine.table.TableDeclaration.Column;
import ptahydb.engine.table.TableDeclaration.Index;
import ptahydb.generated.ColumnFamilies;
import ptahydb.generated.ColumnProperties;
import ptahydb.generated.Family;
import ptahydb.generated.IndexKind;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Binder;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.source.Declaration.Mapping;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Token;
import ptahydb.kernel.yql.YqlFault;

/** Reads a CREATE TABLE from its opening parenthesis on. */
final class TableReader {
  private final Cursor in;
  private final Map<String, Column> columns = new LinkedHashMap<>();
  private final Map<String, Index> indexes = new LinkedHashMap<>();
  private final Map<String, Mapping> indexSettings = new LinkedHashMap<>();
  private final Map<String, List<Entry>> families = new LinkedHashMap<>();
  private final Map<String, List<Token>> members = new LinkedHashMap<>();
  private List<String> key = List.of();
  private List<Entry> settings = List.of();

  private TableReader(Cursor in) {
    this.in = in;
  }

  static TableReader read(Cursor in) {
    var reader = new TableReader(in);
    in.eachInParentheses(reader::element);
    reader.checkKey();
    reader.settings = TableSettings.read(in);
    if (in.sees("AS")) {
      throw YqlFault.unsupported(in.peek(), "CREATE TABLE ... AS has no place in a schema");
    }
    return reader;
  }

  /** Gives the table in the host's common terms, and files the rest as its facets. */
  TableDeclaration declare(SchemePath path, TableValues<?> facets) {
    Subject table = Subject.table(path);
    facets.settings(table, Declaration.mapping(settings));
    facets.settings(
        table,
        Declaration.mapping(List.of(new Entry(ColumnFamilies.COLUMN_FAMILIES.key(), families()))));
    // YDB refuses a nullable key in a column table, which Ptah therefore creates NOT NULL.
    boolean byColumn = TableSettings.storesByColumn(settings);
    for (Column column : columns.values()) {
      if (key.contains(column.name())
          && column.nullable()
          && !byColumn
          && DeclaredTypes.serialKind(column.type()).isEmpty()) {
        facets.settings(
            Subject.column(path, column.name()),
            Binder.encode(ColumnProperties.SHAPE, ColumnPropertiesRules.NULLABLE_KEY));
      }
    }
    List<Index> common = new ArrayList<>();
    indexSettings.forEach((name, stated) -> {
      Index index = Objects.requireNonNull(indexes.get(name));
      Optional<IndexKind> special = IndexKinds.special(index.type());
      if (special.isPresent()) {
        facets.specialIndex(
            path, IndexRules.of(name, special.get(), index.columns(), index.cover()), stated, "");
      } else {
        common.add(index);
        facets.settings(Subject.index(path, name), stated);
      }
    });
    return new TableDeclaration(path, List.copyOf(columns.values()), key, common, List.of());
  }

  private Mapping families() {
    members.remove(FamiliesRules.DEFAULT);
    members.forEach((family, listed) -> {
      List<Entry> declared = families.get(family);
      if (declared == null) {
        throw YqlFault.invalid(listed.getFirst(), "the table declares no FAMILY %s", name(family));
      }
      declared.add(
          new Entry(
              Family.FIELDS.key(),
              Declaration.sequence(
                  listed.stream()
                      .map(column -> Declaration.text(column.value().orElseThrow()))
                      .toList())));
    });
    return Declaration.mapping(
        families.entrySet().stream()
            .map(family -> new Entry(family.getKey(), Declaration.mapping(family.getValue())))
            .toList());
  }

  private void family() {
    Token start = in.peek();
    String name = in.name();
    List<Entry> stated = new ArrayList<>(Settings.list(in));
    Binder.bind(
        Family.SHAPE,
        Stream.concat(Stream.of(Family.NAME), Family.SHAPE.group("storage").stream()).toList(),
        Declaration.mapping(
            Stream.concat(
                    Stream.of(new Entry(Family.NAME.key(), Declaration.text(name))),
                    stated.stream())
                .toList()));
    if (families.put(name, stated) != null) {
      throw YqlFault.invalid(start, "FAMILY %s is declared twice", name(name));
    }
  }

  private void element() {
    Token first = in.peek();
    switch (TableElement.at(in)) {
      case KEY -> {
        in.expect("PRIMARY", "KEY");
        if (!key.isEmpty()) {
          throw YqlFault.invalid(in.peek(), "the table declares its primary key twice");
        }
        key = in.list(in::name);
      }
      case INDEX -> {
        in.take();
        index();
      }
      case FAMILY -> {
        in.take();
        family();
      }
      case CHANGEFEED -> throw YqlFault.unsupported(first, "a CHANGEFEED is not supported");
      case CONSTRAINT ->
          throw YqlFault.unsupported(
              first,
              "YDB has no %s clause: only PRIMARY KEY (...) and GLOBAL UNIQUE indexes",
              first);
      case COLUMN -> {
        ColumnReader read = ColumnReader.read(in);
        Column column = read.column();
        members.computeIfAbsent(read.family(), _ -> new ArrayList<>()).add(first);
        if (columns.putIfAbsent(column.name(), column) != null) {
          throw YqlFault.invalid(first, "column %s is declared twice", name(column.name()));
        }
      }
    }
  }

  private void index() {
    Token start = in.peek();
    String name = in.name();
    boolean local = in.accept("LOCAL");
    if (!local) {
      in.expect("GLOBAL");
    }
    boolean unique = in.accept("UNIQUE");
    boolean async = !in.accept("SYNC") && in.accept("ASYNC");
    String type = async ? "async" : "sync";
    if (local || in.sees("USING")) {
      in.expect("USING");
      Token method = in.peek();
      type = in.name();
      if (unique
          || async
          || IndexKinds.special(type).filter(kind -> IndexKinds.isLocal(kind) == local).isEmpty()) {
        throw YqlFault.unsupported(
            method, "index %s: YDB has no such index of the method %s", name(name), method);
      }
    }
    if (unique && async) {
      throw YqlFault.invalid(in.peek(), "index %s: a UNIQUE index cannot be ASYNC", name(name));
    }
    in.expect("ON");
    List<String> on = in.list(in::name);
    List<String> cover = in.accept("COVER") ? in.list(in::name) : List.of();
    indexSettings.put(name, Declaration.mapping(Settings.with(in)));
    if (indexes.putIfAbsent(name, new Index(name, type, unique, on, cover)) != null) {
      throw YqlFault.invalid(start, "index %s is declared twice", name(name));
    }
  }

  private void checkKey() {
    if (key.isEmpty()) {
      throw YqlFault.invalid(in.peek(), "a YDB table needs a PRIMARY KEY (...)");
    }
    Set<String> seen = new HashSet<>();
    for (String name : key) {
      if (!columns.containsKey(name)) {
        throw YqlFault.invalid(in.peek(), "the key names %s, which is no column", name(name));
      }
      if (!seen.add(name)) {
        throw YqlFault.invalid(in.peek(), "the key names column %s twice", name(name));
      }
    }
  }
}
