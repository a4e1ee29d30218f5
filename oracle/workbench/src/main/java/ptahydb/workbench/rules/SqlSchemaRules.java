package ptahydb.workbench.rules;

import static java.util.stream.Collectors.toMap;
import static ptahydb.wire.SQLDiagnostic.Severity.ERROR;
import static ptahydb.wire.ValueInput.Representation.DESIRED;
import static ptahydb.workbench.rules.Syntax.NOT_BLANK;

import com.google.protobuf.Descriptors.EnumValueDescriptor;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import ptahydb.wire.ReadSQLSchemaRequest;
import ptahydb.wire.SQLDiagnostic;
import ptahydb.wire.SQLDocument;
import ptahydb.wire.SourceDocument;

/** ReadSQLSchema. */
final class SqlSchemaRules {
  /** The lists of a reply whose every item has a trace; a trace names its list in upper case. */
  private static final List<String> TRACED =
      List.of(
          "tables",
          "native_objects",
          "namespaces",
          "enums",
          "views",
          "sequences",
          "roles",
          "grants",
          "facets");

  private final Target target;
  private final Field request;
  private final Map<String, Integer> documentBytes;

  SqlSchemaRules(Target target) {
    this.target = target;
    this.request = target.message();
    this.documentBytes =
        request.as(ReadSQLSchemaRequest.class).getDocumentsList().stream()
            .collect(toMap(SQLDocument::getId, document -> document.getTextBytes().size()));
  }

  static void request(Target target, Field request) {
    Identities.namingContext(request);
    request.present("documents").all(NOT_BLANK, "documents.path").names("documents.id");
    for (Field kind : request.each("limits.kind")) {
      kind.among(target.engine().getSqlSchema().getHeaderKindsList(), "a claimed header kind");
    }
  }

  void reply(Field reply) {
    reply.each("diagnostics").forEach(this::diagnostic);
    if (reply.each("diagnostics.severity").stream().anyMatch(severity -> severity.holds(ERROR))) {
      reply.only("beside an error", "diagnostics");
      return;
    }
    reply.present("complete", "coverage");
    reply.at("declarations").answers(request.each("documents"), SqlSchemaRules::declarations);
    commonObjects(reply);
    CoverageRules.ofModels(target, reply.at("coverage"), DESIRED);
    List<String> covered = reply.texts("coverage.kinds.model.kind");
    for (String list : List.of("native_objects", "facets")) {
      for (Field envelope : reply.each(list)) {
        ValueRules.envelope(target, envelope, DESIRED);
        Field kind = envelope.at("kind").among(covered, "a kind of the coverage");
        ClaimRules.readsFormat(target, kind, SourceDocument.Format.SQL);
      }
    }
    reply.uniqueBy("native_objects", "owner").forEach(ValueRules::standalone);
    facetOwners(reply);
    traces(reply);
  }

  private void diagnostic(Field diagnostic) {
    place(diagnostic.specified("code", "severity").all(Syntax.SHORT_LINE, "message"));
    if (diagnostic.at("code").holds(SQLDiagnostic.Code.UNDECLARED)) {
      target.needs("schema.read-sql-undeclared", diagnostic, "code");
      diagnostic.at("severity").is(ERROR);
    }
  }

  private static void declarations(Field declared, Field document) {
    declared.at("document_id").echoes(document.at("id"));
    declared.all(
        NOT_BLANK, "objects.kind", "objects.name", "guards.kind", "guards.name", "tables.name");
    for (Field statement : declared.each("tables")) {
      if (statement.has("drop")) {
        statement.absent("on a drop", "guarded");
      }
    }
  }

  private void commonObjects(Field reply) {
    reply.all(NOT_BLANK, "tables.name", "tables.columns.name", "tables.columns.type");
    reply.all(NOT_BLANK, "views.name", "views.body", "sequences.name");
    reply.all(NOT_BLANK, "grants.role", "grants.privileges", "grants.target.kind");
    reply.each("grants").forEach(grant -> grant.present("privileges"));
    reply.names("roles.name");
    reply.all(Syntax.LINE, "enums.name").uniqueBy("enums", "schema", "name");
    reply.ifGiven("sequences.increment", step -> step.must(!step.holds(0L), "must not be zero"));
    target.needs("schema.common-objects", reply, "roles.password_declared", "grants.columns");
    target.needs("source.sql-role-passwords", reply, "roles.password");
    AccessRules.read(target, reply);
    target.needs("schema.common-view-facets", reply, "views.features");
    target.needs("schema.view-check-options", reply, "views.check_option");
    CapturedTables.namespaces(reply);

    List<Field> relations = new ArrayList<>(reply.each("tables"));
    relations.addAll(reply.each("views"));
    for (List<Field> oneNamespace : List.of(relations, reply.each("sequences"))) {
      Field.distinct(oneNamespace, object -> tableKey(object, object.text("name")));
    }
    for (Field table : reply.each("tables")) {
      Field.distinct(table.each("columns.name"), name -> childKey(List.of(), "column", name));
    }
  }

  private void facetOwners(Field reply) {
    target.needs("schema.sql-facets", reply, "facets");
    Set<List<Object>> declared = new HashSet<>();
    for (Field table : reply.each("tables")) {
      List<Object> key = tableKey(table, table.text("name"));
      declared.add(key);
      table.each("columns.name").forEach(name -> declared.add(childKey(key, "column", name)));
      table.each("indexes.name").forEach(name -> declared.add(childKey(key, "index", name)));
    }
    Field.distinct(
        reply.each("facets"),
        facet -> {
          Field owner = facet.at("owner").absent("in a source", "database", "catalog", "overload");
          String kind =
              owner.all(Syntax.LINE, "name").at("kind").is("table", "column", "index").text();
          List<String> path = owner.texts("path");
          owner
              .at("path")
              .must(
                  path.size() == (kind.equals("table") ? 0 : 1),
                  "must be the table of a column or index, and else empty");
          List<Object> key =
              path.isEmpty()
                  ? tableKey(owner, owner.text("name"))
                  : childKey(tableKey(owner, path.getFirst()), kind, owner.at("name"));
          owner.must(declared.contains(key), "must be a declared table, column or index");
          return List.of(facet.text("kind"), key);
        });
  }

  private void traces(Field reply) {
    Map<String, List<Field>> lists = TRACED.stream().collect(toMap(name -> name, reply::each));
    reply.specified("traces.collection");
    for (Field trace : reply.uniqueBy("traces", "collection", "index")) {
      String list = trace.at("collection").as(EnumValueDescriptor.class).getName();
      trace.pick("index", lists.getOrDefault(list.toLowerCase(Locale.ROOT), List.of()));
      place(trace.at("source").only("in a SQL trace", "document_id", "span"));
    }
    int objects = lists.values().stream().mapToInt(List::size).sum();
    reply
        .at("traces")
        .must(reply.count("traces") == objects, "must trace each of the " + objects + " objects");
  }

  private void place(Field holder) {
    SourceTrees.span(
        holder.at("span"), holder.at("document_id").lookUp(documentBytes, "a requested document"));
  }

  private List<Object> tableKey(Field inSchema, String name) {
    String schema =
        inSchema.has("schema")
            ? inSchema.text("schema")
            : request.text("identifiers.default_schema");
    return List.of(
        Identities.fold(request, "table_names", schema),
        Identities.fold(request, "table_names", name));
  }

  private List<Object> childKey(List<Object> table, String kind, Field name) {
    return List.of(table, kind, Identities.fold(request, kind + "_names", name.text()));
  }
}
