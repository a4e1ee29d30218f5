package ptahydb.workbench.rules;

import static ptahydb.workbench.rules.Syntax.NOT_BLANK;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import ptahydb.wire.Reference;

/** The columns, key and indexes of each table that Inspect describes. */
final class InspectedTables {
  private InspectedTables() {}

  static void check(Target target, Field schema) {
    target.needs("schema.observed-columns", schema, "tables.columns.observed");
    target.needs("schema.observed-primary-keys", schema, "tables.primary_key");
    target.needs("schema.observed-indexes", schema, "tables.indexes");
    target.needs("schema.observed-index-facets", schema, "tables.indexes.facets");
    target.needs("schema.observed-constraints", schema, "tables.constraints");
    target.needs("schema.removal-blockers", schema, "tables.removal_blockers");
    target.needs("schema.index-nulls-order", schema, "tables.indexes.parts.nulls");
    for (Field table : schema.uniqueBy("tables", "identity.schema", "identity.name")) {
      identity(target, table.at("identity"));
      Identities.reference(target, table.at("normalized_identity")).at("kind").is("table");
      Set<String> columns = table.names("columns.name");
      columns(target, table);
      if (target.negotiated("schema.observed-primary-keys")) {
        primaryKey(table, columns);
      }
      table.names("indexes.name");
      table.each("indexes").forEach(index -> index(table, index, columns));
      facetOwners(table);
    }
  }

  static Field identity(Target target, Field table) {
    Identities.reference(target, table).at("kind").is("table");
    return table.absent("on a table", "catalog", "path", "overload");
  }

  private static void columns(Target target, Field table) {
    if (!target.negotiated("schema.observed-columns")) {
      table.all(NOT_BLANK, "columns.type");
      return;
    }
    long position = 0;
    for (Field column : table.each("columns")) {
      column.present("observed").only("beside an observation", "name", "facets", "observed");
      Field observed = column.at("observed").keeps(column, "name").all(NOT_BLANK, "data_type");
      observed.at("ordinal_position").is(++position);
      ColumnRules.nullabilityKnown(observed);
    }
  }

  private static void primaryKey(Field table, Set<String> columns) {
    Set<String> members = table.names("primary_key.column_names");
    for (Field column : table.each("columns")) {
      column.at("observed.primary_key").is(members.contains(column.text("name")));
    }
    for (Field key : table.given("primary_key")) {
      key.present("column_names").at("type").is("PRIMARY KEY");
      key.only(
          "on a primary key",
          "name",
          "table_name",
          "schema",
          "type",
          "column_names",
          "include_columns",
          "deferrable",
          "initially",
          "not_enforced",
          "using_method",
          "comment",
          "hash_shard_buckets");
      onTable(table, key, "column_names", columns);
      key.optional(NOT_BLANK, "using_method");
      if (key.has("initially")) {
        key.present("deferrable").at("initially").is("DEFERRED", "IMMEDIATE");
      }
    }
  }

  private static void index(Field table, Field index, Set<String> columns) {
    onTable(table, index.absent("on a secondary index", "primary"), "columns", columns);
    index.must(index.has("columns") || index.has("parts"), "must name its key");
    for (Field part : index.each("parts")) {
      part.must(part.has("column") || part.has("expression"), "must be a column or an expression");
    }
    index.each("requires").forEach(Identities::identity);
    index.ifGiven("managed_by", Identities::identity);
  }

  /** A key or an index names its table, and each column of that table at most once. */
  private static void onTable(Field table, Field child, String keyList, Set<String> columns) {
    child.keeps(table.at("identity"), "schema").at("table_name").echoes(table.at("identity.name"));
    List<Field> named = new ArrayList<>(child.each(keyList));
    named.addAll(child.each("include_columns"));
    Field.distinct(named, column -> column.among(columns, "a column of the table").text());
    Field buckets = child.at("hash_shard_buckets");
    buckets.must(buckets.as(Long.class) >= 0, "must not be negative");
  }

  private static void facetOwners(Field table) {
    Reference identity = Identities.bare(table.at("identity"));
    table.each("facets.owner").forEach(o -> Identities.sameObject(o, identity, "its table"));
    table.each("columns").forEach(column -> childFacetOwners(identity, "column", column));
    table.each("indexes").forEach(index -> childFacetOwners(identity, "index", index));
  }

  private static void childFacetOwners(Reference table, String kind, Field child) {
    for (Field owner : child.each("facets.owner")) {
      Reference.Builder expected = table.toBuilder().addPath(table.getName());
      Identities.sameObject(
          owner, expected.setKind(kind).setName(child.text("name")).build(), "its " + kind);
    }
  }
}
