package ptahydb.workbench.source;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import ptahydb.wire.DeclaredColumn;
import ptahydb.wire.DeclaredConstraint;
import ptahydb.wire.DeclaredIndex;
import ptahydb.wire.DeclaredTable;
import ptahydb.wire.SourceBinding;
import ptahydb.wire.YAMLSourceKey.Scope;
import ptahydb.workbench.schema.Key;

/** Reads the keys of a YAML schema that are Ptah's own, and hands the others to the claims. */
final class YamlTables {

  /** They name things in exported API contracts, and change no DDL. */
  private static final List<String> API_KEYS =
      List.of("api_name", "openapi_name", "graphql_name", "proto_name");

  private static final Set<String> UNLOADED =
      Set.of(
          "default_privileges",
          "extensions",
          "functions",
          "materialized_views",
          "rls_enabled",
          "rls_policies",
          "triggers");

  private record Table(DeclaredTable.Builder declared, SourceBinding binding) {}

  private final YamlClaims claims;
  private final List<Table> tables = new ArrayList<>();
  private final Map<String, Table> byQualifiedName = new HashMap<>();

  private YamlTables(YamlClaims claims) {
    this.claims = claims;
  }

  static List<DeclaredTable> read(YamlEntry root, YamlClaims claims) {
    YamlTables reader = new YamlTables(claims);
    sorted(root, "tables").forEach(reader::addTable);
    sorted(root, "indexes").forEach(entry -> reader.addIndex(entry, reader.tableOf(entry)));
    sorted(root, "constraints").forEach(entry -> addConstraint(entry, reader.tableOf(entry)));
    sorted(root, "enums").findFirst().ifPresent(entry -> reader.refuseEnum(entry, "the enum"));
    claims.ofDocument(root);
    root.finish("the schema", UNLOADED);
    return reader.tables.stream().map(table -> table.declared().build()).toList();
  }

  static Stream<YamlEntry> sorted(YamlEntry root, String section) {
    return root.children(section).stream().sorted(Comparator.comparing(YamlEntry::key));
  }

  private Table tableOf(YamlEntry entry) {
    Table table = byQualifiedName.get(entry.text("table"));
    if (table == null) {
      throw entry.error(entry.key() + " needs a table key that names a table of this file");
    }
    return table;
  }

  private void addTable(YamlEntry entry) {
    Key key = Key.table(entry.text("schema"), entry.name());
    Table table =
        new Table(
            DeclaredTable.newBuilder()
                .setSchema(key.schema())
                .setName(key.name())
                .setEngine(entry.text("engine"))
                .setComment(entry.text("comment"))
                .addAllPrimaryKey(entry.list("primary_key"))
                .addAllChecks(entry.list("checks"))
                .setCustomSql(entry.text("custom_sql")),
            claims.ofTable(entry, key));
    tables.add(table);
    byQualifiedName.put(key.qualifiedName(), table);
    Set<String> columns = new HashSet<>();
    for (String spelling : List.of("columns", "fields")) {
      for (YamlEntry column : entry.children(spelling)) {
        if (column.name().isEmpty() || !columns.add(column.name())) {
          throw column.error("each column of " + key + " needs a name of its own");
        }
        addColumn(column, table);
      }
    }
    entry.children("indexes").forEach(index -> addIndex(index, table));
    entry.children("constraints").forEach(constraint -> addConstraint(constraint, table));
    API_KEYS.forEach(entry::take);
    entry.finish(key.toString(), UNLOADED);
  }

  private void addColumn(YamlEntry entry, Table table) {
    Optional<String> literal = entry.optionalText("default");
    boolean nullable = entry.flag("nullable", true);
    DeclaredColumn.Builder column =
        DeclaredColumn.newBuilder()
            .setName(entry.name())
            .setType(entry.text("type"))
            .setNullable(!entry.flag("not_null", false) && nullable)
            .setPrimary(entry.flag("primary", false))
            .setUnique(entry.flag("unique", false))
            .setUniqueExpression(entry.text("unique_expr"))
            .setDefaultSet(literal.isPresent())
            .setDefaultValue(literal.orElse(""))
            .setDefaultExpression(entry.text("default_expr"))
            .setForeignReference(entry.text("foreign"))
            .setForeignKeyName(entry.text("foreign_key_name"))
            .setOnDelete(entry.text("on_delete"))
            .setOnUpdate(entry.text("on_update"))
            .setCheck(entry.text("check"))
            .setCheckName(entry.text("check_name"))
            .setCollation(entry.text("collate"))
            .setComment(entry.text("comment"));
    claims.ownGroups(entry).forEach(group -> override(group, column));
    // Ptah takes the key and builds nothing from it.
    entry.flag("index", false);
    if (!entry.list("enum").isEmpty()) {
      refuseEnum(entry, "the enum column");
    }
    if (column.getType().isEmpty()) {
      throw entry.error("the column " + entry.key() + " needs a type");
    }
    setIdentity(entry, column);
    setGenerated(entry, column);
    table.declared().addColumns(column);
    claims.ofChild(entry, Scope.COLUMN, table.binding());
    API_KEYS.forEach(entry::take);
    List.of("field_name", "api_type", "api_expose").forEach(entry::take);
    entry.finish("column " + entry.key(), UNLOADED);
  }

  /** Under any other form Ptah would lower the enum to a column, which the workbench cannot. */
  private void refuseEnum(YamlEntry entry, String what) {
    throw entry.error(
        claims.refusesEnums()
            ? what + " " + entry.key() + " cannot be built: the engine has no enum"
            : "the workbench does not load " + what + " " + entry.key());
  }

  private static void override(YamlEntry group, DeclaredColumn.Builder column) {
    group.optionalText("type").ifPresent(column::setType);
    group.optionalText("check").ifPresent(column::setCheck);
    group.optionalText("check_name").ifPresent(column::setCheckName);
    group.optionalText("comment").ifPresent(column::setComment);
    group.optionalText("collate").ifPresent(column::setCollation);
    group
        .optionalText("default")
        .ifPresent(
            value -> column.setDefaultSet(true).setDefaultValue(value).clearDefaultExpression());
    group
        .optionalText("default_expr")
        .ifPresent(
            value -> column.setDefaultExpression(value).clearDefaultSet().clearDefaultValue());
    group.finish("the group " + group.key() + " of column " + column.getName(), Set.of("charset"));
  }

  private static void setIdentity(YamlEntry entry, DeclaredColumn.Builder column) {
    column
        .setIdentityStart(entry.text("identity_start"))
        .setIdentityIncrement(entry.text("identity_increment"))
        .setIdentityOptions(entry.text("identity_options"));
    boolean tuned =
        !(column.getIdentityStart() + column.getIdentityIncrement() + column.getIdentityOptions())
            .isEmpty();
    String generation =
        entry
            .optionalText("identity_generation")
            .map(written -> upper(written).replace(' ', '_'))
            .orElse(tuned ? "BY_DEFAULT" : "");
    if (!Set.of("", "ALWAYS", "BY_DEFAULT").contains(generation)) {
      throw entry.error("identity_generation must be ALWAYS or BY_DEFAULT");
    }
    boolean shortSpelling = entry.flag("auto_inc", false);
    column
        .setIdentityGeneration(generation)
        .setAutoIncrement(
            entry.flag("auto_increment", false) || shortSpelling || !generation.isEmpty());
  }

  private static void setGenerated(YamlEntry entry, DeclaredColumn.Builder column) {
    String stored = entry.flag("stored", false) ? "STORED" : "";
    String kind = upper(entry.optionalText("generated_kind").orElse(stored));
    column.setGeneratedExpression(entry.text("generated"));
    column.setGeneratedKind(column.getGeneratedExpression().isBlank() ? "" : kind);
  }

  private void addIndex(YamlEntry entry, Table table) {
    List<String> fields = entry.list("fields");
    List<String> columns = entry.list("columns");
    if (fields.isEmpty() && columns.isEmpty()) {
      throw entry.error("the index " + entry.key() + " needs fields");
    }
    DeclaredIndex index =
        DeclaredIndex.newBuilder()
            .setName(entry.name())
            .setTableName(entry.text("table"))
            .addAllFields(fields.isEmpty() ? columns : fields)
            .addAllIncludeColumns(entry.list("include"))
            .setUnique(entry.flag("unique", false))
            .setType(entry.text("type"))
            .setCondition(entry.optionalText("where").orElse(entry.text("condition")))
            .setOperator(entry.text("ops"))
            .setComment(entry.text("comment"))
            .build();
    if (!claims.ofIndexKind(entry, index, table.binding())) {
      table.declared().addIndexes(index);
      claims.ofChild(entry, Scope.INDEX, table.binding());
    }
    entry.finish("index " + entry.key(), Set.of("granularity"));
  }

  private static void addConstraint(YamlEntry entry, Table table) {
    DeclaredConstraint constraint =
        DeclaredConstraint.newBuilder()
            .setName(entry.name())
            .setType(upper(entry.text("type")))
            .setTable(entry.text("table"))
            .addAllColumns(entry.list("columns"))
            .setUsingMethod(entry.text("using"))
            .setCheckExpression(entry.text("check"))
            .setForeignTable(entry.text("foreign_table"))
            .setForeignColumn(entry.text("foreign_column"))
            .setOnDelete(entry.text("on_delete"))
            .setOnUpdate(entry.text("on_update"))
            .setComment(entry.text("comment"))
            .build();
    boolean whole =
        switch (constraint.getType()) {
          case "PRIMARY KEY", "UNIQUE", "FOREIGN KEY" -> constraint.getColumnsCount() > 0;
          case "CHECK" -> !constraint.getCheckExpression().isEmpty();
          default -> false;
        };
    if (!whole) {
      throw entry.error(
          "the constraint "
              + entry.key()
              + " must be a PRIMARY KEY, UNIQUE or FOREIGN KEY with columns, or a CHECK with a"
              + " check");
    }
    table.declared().addConstraints(constraint);
    entry.finish("constraint " + entry.key(), Set.of());
  }

  private static String upper(String text) {
    return text.strip().toUpperCase(Locale.ROOT);
  }
}
