package ptahydb.plugin.rpc;

import static ptahydb.kernel.Reason.name;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import ptahydb.engine.common.Comment;
import ptahydb.engine.common.TableComments;
import ptahydb.engine.plan.PathConflicts;
import ptahydb.generated.Feature;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Model.Representation;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.kernel.plan.Subject;
import ptahydb.plugin.wire.AccessObjects;
import ptahydb.plugin.wire.CommonObjects;
import ptahydb.plugin.wire.DeclaredTables;
import ptahydb.plugin.wire.Envelopes;
import ptahydb.plugin.wire.Identities;
import ptahydb.plugin.wire.Omissions;
import ptahydb.plugin.wire.ValueModels;
import ptahydb.wire.ComparisonRecord;
import ptahydb.wire.DeclaredNamespace;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.RenderOmission;
import ptahydb.wire.SQLView;
import ptahydb.wire.SchemaDiagnostic;
import ptahydb.wire.SchemaDiagnostic.Code;
import ptahydb.wire.SchemaValidation;
import ptahydb.wire.ValidateSchemaRequest;
import ptahydb.wire.ValidationTable;

/** ValidateSchema: everything that creating the schema would refuse, all at once and sorted. */
public final class ValidationRpc {
  private final ValidateSchemaRequest request;
  private final List<SchemaDiagnostic> diagnostics = new ArrayList<>();

  private ValidationRpc(ValidateSchemaRequest request) {
    this.request = request;
  }

  public static void addTo(Routes routes) {
    routes.add(
        ProviderGrpc.getValidateSchemaMethod(), request -> new ValidationRpc(request).validate());
  }

  static SchemaDiagnostic.Builder diagnostic(Refusal refusal) {
    boolean unsupported = refusal.kind() == Refusal.Kind.UNSUPPORTED;
    return SchemaDiagnostic.newBuilder()
        .setCode(unsupported ? Code.UNSUPPORTED_FEATURE : Code.INVALID_SCHEMA)
        .setKind("schema")
        .setMessage(refusal.reason().line());
  }

  private SchemaValidation validate() {
    Engines.require(request.getEngine());
    var target = new Capabilities(request.getCapabilitiesMap());
    List<Subject> declared = new ArrayList<>();
    for (ValidationTable input : request.getTablesList()) {
      Subject table = Identities.subject(input.getSubject());
      declared.add(table);
      attempt(() -> {
        YdbTable compiled = DeclaredTables.compile(input.getDeclaration(), target);
        validateComments(compiled, CommonObjects.comments(table.path(), input.getDeclaration()));
        reportLosses(table.path(), compiled);
      });
    }
    AccessObjects.checks(request.getCommonObjects()).forEach(this::attempt);
    for (SQLView view : request.getCommonObjects().getViewsList()) {
      declared.add(Subject.view(new SchemePath(view.getSchema(), view.getName())));
      attempt(() -> CommonObjects.view(view).validate());
    }
    for (ComparisonRecord record : request.getFeatures().getObjects().getRecordsList()) {
      var rules = ValueModels.rules(record.getKind(), Representation.DESIRED);
      ModelValue<?> object = Envelopes.value(rules, record.getValue(), Representation.DESIRED);
      declared.add(object.subject());
      attempt(() -> object.creation().check(target));
    }
    declared.sort(Comparator.comparing(Subject::path).thenComparing(Subject::kind));
    PathConflicts.among(declared)
        .forEach(conflict -> diagnostics.add(diagnostic(conflict).build()));
    for (DeclaredNamespace directory : request.getNamespacesList()) {
      attempt(() -> SchemePath.validateDirectory(directory.getName()));
      if (!(directory.getComment() + directory.getCharset() + directory.getCollation()).isEmpty()) {
        skipped(
            "schema",
            directory.getName(),
            Reason.of(
                "directory %s keeps no comment, character set or collation",
                name(directory.getName())));
      }
    }
    request
        .getEnumsList()
        .forEach(type ->
            skipped(
                "enum",
                type.getName(),
                Reason.of("YDB has no enum type, so %s would be skipped", name(type.getName()))));
    diagnostics.sort(Comparator.comparing(SchemaDiagnostic::getMessage));
    return SchemaValidation.newBuilder().setComplete(true).addAllDiagnostics(diagnostics).build();
  }

  private void validateComments(YdbTable table, List<Comment> comments) {
    if (!comments.isEmpty()
        && !request.getTargetFeaturesList().contains(Feature.SCHEMA_COMMON_OBJECTS.key())) {
      throw Refusal.unsupported(
          "%s has a comment, which needs a newer Ptah", comments.getFirst().subject());
    }
    TableComments.validate(table, comments);
  }

  private void attempt(Runnable check) {
    try {
      check.run();
    } catch (Refusal refusal) {
      diagnostics.add(diagnostic(refusal).build());
    }
  }

  private void reportLosses(SchemePath path, YdbTable table) {
    for (RenderOmission loss : Omissions.of(path, table.columns(), true)) {
      skipped(
          loss.getKind(),
          loss.getName(),
          Reason.of(
              "column %s: %s=%s would be skipped",
              name(loss.getName()),
              Reason.term(loss.getProperty()),
              Reason.term(loss.getDetail())));
    }
  }

  private void skipped(String kind, String object, Reason message) {
    if (request.getNoSkipped()) {
      diagnostics.add(
          SchemaDiagnostic.newBuilder()
              .setCode(Code.OMITTED_DECLARATION)
              .setKind(kind)
              .setObject(object)
              .setMessage(message.line())
              .build());
    }
  }
}
