package ptahydb.engine.table;

import static ptahydb.kernel.Reason.name;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import ptahydb.engine.family.changefeed.ChangefeedRules;
import ptahydb.engine.table.DeclaredTypes.Resolved;
import ptahydb.engine.table.TableDeclaration.Column;
import ptahydb.engine.table.TableDeclaration.Index;
import ptahydb.engine.table.TableDeclaration.Unique;
import ptahydb.generated.Capability;
import ptahydb.generated.ColumnFamilies;
import ptahydb.generated.ColumnProperties;
import ptahydb.generated.IndexKind;
import ptahydb.generated.TableColumn;
import ptahydb.generated.YdbIndex;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.kernel.plan.Subject;

/**
 * Turns a declaration into the table YDB would hold. Validation, preparation, prediction,
 * comparison and planning all go through here, so they cannot disagree.
 */
public final class TableCompiler {
  private static final Pattern SEPARATORS = Pattern.compile("[\\s_]+");

  private TableCompiler() {}

  public static YdbTable compile(TableDeclaration declared, Facets facets, Capabilities target) {
    Subject subject = Subject.table(declared.path());
    YdbTable table =
        Refusal.concerning(
            subject, () -> facets.join(declared.path(), common(declared, facets, target)));
    new ModelValue<>(TableRules.INSTANCE, subject, table).creation().validate();
    Refusal.checking(
        subject,
        () -> ChangefeedRules.validateOn(table, facets.orEmpty(ChangefeedRules.INSTANCE, subject)));
    // An older YDB would ignore a cache mode in silence, whatever the table holds.
    Refusal.checking(subject, () -> ColumnFamilies.SHAPE.require(table.families(), target));
    return table;
  }

  private static YdbTable common(TableDeclaration declared, Facets facets, Capabilities target) {
    List<String> key = key(declared);
    List<TableColumn> columns = new ArrayList<>();
    for (Column column : declared.columns()) {
      ColumnProperties stated =
          facets.orEmpty(
              ColumnPropertiesRules.INSTANCE, Subject.column(declared.path(), column.name()));
      columns.add(
          Refusal.concerning(
              Reason.of("column %s", name(column.name())),
              () ->
                  column(
                      column,
                      key.contains(column.name()),
                      ColumnProperties.NULLABLE_KEY.resolvedIn(stated),
                      target)));
    }
    List<YdbIndex> indexes = new ArrayList<>();
    for (Index index : declared.indexes()) {
      indexes.add(IndexRules.of(index.name(), kind(index), index.columns(), index.cover()));
    }
    for (Unique unique : declared.uniques()) {
      YdbIndex index = enforcing(declared, unique);
      // The host turns a constraint into this very index before some calls and not before others.
      if (!Set.copyOf(unique.columns()).equals(Set.copyOf(key)) && !indexes.contains(index)) {
        indexes.add(index);
      }
    }
    return Tables.plain(columns, key, indexes);
  }

  private static List<String> key(TableDeclaration declared) {
    List<String> marked =
        declared.columns().stream().filter(Column::primary).map(Column::name).toList();
    if (declared.key().isEmpty()) {
      return marked;
    }
    for (String column : marked) {
      if (!declared.key().contains(column)) {
        throw Refusal.invalid(
            "column %s is marked primary and the table's primary key leaves it out", name(column));
      }
    }
    return declared.key();
  }

  private static TableColumn column(
      Column column, boolean inKey, boolean nullableKey, Capabilities target) {
    Resolved type = DeclaredTypes.resolve(column.type(), target);
    boolean numbered =
        column.autoIncrement() || !column.identity().equals(TableDeclaration.Identity.NONE);
    if (numbered && !type.serial()) {
      if (type.type().kind().serial().isEmpty()) {
        throw Refusal.unsupported(
            "YDB numbers only Int16, Int32 and Int64 columns automatically, not %s", type.type());
      }
      target.require(Capability.SERIAL_COLUMNS, Reason.of("automatic numbering"));
      type = new Resolved(type.type(), true, type.lost());
    }
    if (nullableKey && (!inKey || !column.nullable() || type.serial())) {
      throw Refusal.invalid(
          "%s is for a key column that is neither NOT NULL nor a Serial",
          ColumnProperties.NULLABLE_KEY);
    }
    // A nullable key takes a row whose key is NULL, which no other engine's schema means.
    boolean notNull = !column.nullable() || (inKey && !nullableKey) || type.serial();
    Optional<String> loss = type.lost().map(lost -> column.type().strip() + ": " + lost);
    return new TableColumn(
        column.name(),
        type.type(),
        notNull,
        ColumnDefaults.compile(
            type,
            column.defaultValue(),
            column.defaultSet(),
            column.defaultExpression(),
            notNull,
            target),
        type.serial() ? Optional.of(Sequences.declared(column.identity())) : Optional.empty(),
        loss);
  }

  /** The kind of a declared index, in any of the spellings Ptah's YDB engine took. */
  public static IndexKind kind(Index index) {
    String type = SEPARATORS.matcher(index.type().strip()).replaceAll(" ").toUpperCase(Locale.ROOT);
    return switch (type) {
      case "", "BTREE", "GLOBAL", "SYNC", "GLOBAL SYNC" ->
          index.unique() ? IndexKind.UNIQUE : IndexKind.SYNC;
      case "ASYNC", "GLOBAL ASYNC" -> {
        if (index.unique()) {
          throw Refusal.unsupported(
              "index %s is unique, and YDB keeps a unique index synchronously", name(index.name()));
        }
        yield IndexKind.ASYNC;
      }
      default ->
          throw Refusal.unsupported(
              "index %s has type %s; YDB's types are sync, async, vector_kmeans_tree, fulltext_plain, fulltext_relevance, bloom_filter, bloom_ngram_filter and min_max, and all but the first two need a Ptah with source.index-kinds",
              name(index.name()), name(index.type()));
    };
  }

  /** YDB has no UNIQUE constraint; a unique index holds the same rows. */
  private static YdbIndex enforcing(TableDeclaration table, Unique unique) {
    String name =
        unique.name().isEmpty()
            ? table.path().name() + "_" + String.join("_", unique.columns()) + "_key"
            : unique.name();
    return IndexRules.of(name, IndexKind.UNIQUE, unique.columns(), unique.cover());
  }
}
