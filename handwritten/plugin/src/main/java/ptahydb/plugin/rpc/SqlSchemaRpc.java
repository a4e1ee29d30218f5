package ptahydb.plugin.rpc;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import ptahydb.engine.source.SourceValues.Sourced;
import ptahydb.engine.source.yql.AccessReader;
import ptahydb.engine.source.yql.CommonReader;
import ptahydb.engine.source.yql.SchemaReader;
import ptahydb.engine.source.yql.YqlSchema;
import ptahydb.engine.source.yql.YqlSchema.Origin;
import ptahydb.generated.Feature;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Model.Placement;
import ptahydb.kernel.model.Model.Representation;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.yql.YqlFault;
import ptahydb.kernel.yql.YqlText;
import ptahydb.plugin.wire.AccessObjects;
import ptahydb.plugin.wire.Envelopes;
import ptahydb.plugin.wire.ModelCoverages;
import ptahydb.plugin.wire.SourceLimits;
import ptahydb.plugin.wire.SqlDeclarations;
import ptahydb.wire.Envelope;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.ReadSQLSchemaRequest;
import ptahydb.wire.SQLDiagnostic;
import ptahydb.wire.SQLDocument;
import ptahydb.wire.SQLObjectTrace;
import ptahydb.wire.SQLObjectTrace.Collection;
import ptahydb.wire.SQLSchema;
import ptahydb.wire.SourceDocument;
import ptahydb.wire.SourcePosition;
import ptahydb.wire.SourceSpan;
import ptahydb.wire.SourceTrace;
import ptahydb.wire.ValueModel;

/** ReadSQLSchema: a whole load of YQL documents, or the first fault in it and nothing else. */
public final class SqlSchemaRpc {
  private final Negotiated negotiated;

  public SqlSchemaRpc(Negotiated negotiated) {
    this.negotiated = negotiated;
  }

  public void addTo(Routes routes) {
    routes.add(ProviderGrpc.getReadSQLSchemaMethod(), this::read);
  }

  SQLSchema read(ReadSQLSchemaRequest request) {
    Engines.require(request.getEngine());
    List<String> ids = request.getDocumentsList().stream().map(SQLDocument::getId).toList();
    if (ids.isEmpty()
        || ids.stream().anyMatch(String::isBlank)
        || Set.copyOf(ids).size() < ids.size()) {
      throw Refusal.invalid("a load needs at least one document, each with an id of its own");
    }
    var reader = new SchemaReader(request.getDatabasePath());
    for (SQLDocument document : request.getDocumentsList()) {
      try {
        reader.read(document.getText());
      } catch (YqlFault fault) {
        boolean unknownCode =
            fault.code() == YqlFault.Code.UNDECLARED
                && !agreed(request, Feature.SCHEMA_READ_SQL_UNDECLARED);
        return refused(
            unknownCode ? YqlFault.Code.INVALID : fault.code(),
            document.getId(),
            span(fault.token().source(), fault.token().start(), fault.token().end()),
            fault.reason());
      }
    }
    return reply(request, ids, reader.schema());
  }

  private SQLSchema reply(ReadSQLSchemaRequest request, List<String> ids, YqlSchema schema) {
    var reply =
        SQLSchema.newBuilder()
            .setComplete(true)
            .addAllDeclarations(SqlDeclarations.of(schema, ids));
    for (YqlSchema.Table table : schema.tables()) {
      reply.addTraces(trace(Collection.TABLES, reply.getTablesCount(), ids, table.origin()));
      reply.addTables(SqlDeclarations.table(table.declaration(), schema.common()::comment));
    }
    for (CommonReader.DeclaredView view : schema.common().views()) {
      reply.addTraces(trace(Collection.VIEWS, reply.getViewsCount(), ids, view.origin()));
      reply
          .addViewsBuilder()
          .setSchema(view.path().directory())
          .setName(view.path().name())
          .setBody(view.query())
          .setComment(schema.common().comment(Subject.view(view.path())));
    }
    for (AccessReader.Role role : schema.access().roles()) {
      Origin origin = role.origin();
      if (!role.password().isEmpty() && !agreed(request, Feature.SOURCE_SQL_ROLE_PASSWORDS)) {
        return refused(
            YqlFault.Code.UNSUPPORTED,
            ids.get(origin.document()),
            span(origin.text(), origin.start(), origin.end()),
            Reason.of(
                "%s has a password, which this Ptah cannot take from YQL; upgrade it, or use YAML",
                role.principal()));
      }
      reply.addTraces(trace(Collection.ROLES, reply.getRolesCount(), ids, origin));
      reply.addRoles(AccessObjects.declared(role));
    }
    for (AccessReader.SourcedGrant grant : schema.access().grants()) {
      reply.addTraces(trace(Collection.GRANTS, reply.getGrantsCount(), ids, grant.origin()));
      reply.addGrants(AccessObjects.declared(grant.grant()));
    }
    List<ValueModel> models =
        negotiated.engine().getValueModelsList().stream()
            .filter(model -> model.getSourceFormatsList().contains(SourceDocument.Format.SQL))
            .toList();
    List<Envelope> envelopes = new ArrayList<>();
    for (Sourced<Origin> sourced : schema.values()) {
      Envelope envelope = Envelopes.of(sourced.value(), Representation.DESIRED, "");
      Origin origin = sourced.origin();
      envelopes.add(envelope);
      if (sourced.value().rules().model().placement() == Placement.PATH) {
        reply.addTraces(
            trace(Collection.NATIVE_OBJECTS, reply.getNativeObjectsCount(), ids, origin));
        reply.addNativeObjects(envelope);
      } else if (agreed(request, Feature.SCHEMA_SQL_FACETS)
          && models.stream().anyMatch(model -> model.getKind().equals(envelope.getKind()))) {
        reply.addTraces(trace(Collection.FACETS, reply.getFacetsCount(), ids, origin));
        reply.addFacets(envelope);
      } else {
        return refused(
            YqlFault.Code.UNSUPPORTED,
            ids.get(origin.document()),
            span(origin.text(), origin.start(), origin.end()),
            Reason.of(
                "%s has settings, which this Ptah cannot take from YQL; upgrade it, or use YAML",
                sourced.value().subject()));
      }
    }

    return reply
        .setCoverage(
            SourceLimits.narrow(
                ModelCoverages.declared(models, envelopes), request.getLimitsList()))
        .build();
  }

  private boolean agreed(ReadSQLSchemaRequest request, Feature feature) {
    return negotiated.has(feature.key()) && request.getTargetFeaturesList().contains(feature.key());
  }

  private static SQLSchema refused(
      YqlFault.Code code, String document, SourceSpan span, Reason reason) {
    return SQLSchema.newBuilder()
        .addDiagnostics(
            SQLDiagnostic.newBuilder()
                .setCode(SQLDiagnostic.Code.valueOf(code.name()))
                .setSeverity(SQLDiagnostic.Severity.ERROR)
                .setDocumentId(document)
                .setSpan(span)
                .setMessage(reason.line()))
        .build();
  }

  private static SQLObjectTrace trace(
      Collection collection, int index, List<String> ids, Origin origin) {
    return SQLObjectTrace.newBuilder()
        .setCollection(collection)
        .setIndex(index)
        .setSource(
            SourceTrace.newBuilder()
                .setDocumentId(ids.get(origin.document()))
                .setSpan(span(origin.text(), origin.start(), origin.end())))
        .build();
  }

  private static SourceSpan span(YqlText text, int start, int end) {
    return SourceSpan.newBuilder()
        .setStart(position(text, start))
        .setEnd(position(text, end))
        .build();
  }

  private static SourcePosition position(YqlText text, int offset) {
    return SourcePosition.newBuilder()
        .setByteOffset(offset)
        .setLine(text.line(offset))
        .setColumn(text.column(offset))
        .build();
  }
}
