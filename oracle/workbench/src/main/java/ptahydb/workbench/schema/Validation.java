package ptahydb.workbench.schema;

import java.util.List;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.SchemaDependencies;
import ptahydb.wire.SchemaDiagnostic;
import ptahydb.wire.ValidateSchemaRequest;
import ptahydb.workbench.Failure;
import ptahydb.workbench.host.Target;

/** Asks the provider whether its engine can hold a declared schema. */
public final class Validation {

  private Validation() {}

  /** One line for each problem. */
  public static List<String> problems(Target target, DesiredSchema schema, boolean noSkipped) {
    return diagnostics(target, schema, noSkipped).stream().map(Validation::line).toList();
  }

  public static List<SchemaDiagnostic> diagnostics(
      Target target, DesiredSchema schema, boolean noSkipped) {
    target.host().require("schema.validate", "validating a schema");
    ValidateSchemaRequest.Builder request =
        ValidateSchemaRequest.newBuilder()
            .addAllTables(schema.capturedTables())
            .setFeatures(schema.features().ofSchema())
            .setNoSkipped(noSkipped);
    if (target.carriesCommonObjects()) {
      request.setCommonObjects(schema.common());
    } else if (schema.common().getSerializedSize() > 0) {
      throw new Failure("the provider takes no views, roles or grants");
    }
    for (Key table : schema.tables().keySet()) {
      request.putDependencies(table.qualifiedName(), SchemaDependencies.getDefaultInstance());
    }
    return target
        .call(ProviderGrpc.getValidateSchemaMethod(), request.build())
        .getDiagnosticsList();
  }

  public static void require(Target target, DesiredSchema schema) {
    refuseAny(problems(target, schema, false));
  }

  /** Fails with the first problem, and says how many more there are. */
  public static void refuseAny(List<String> problems) {
    if (!problems.isEmpty()) {
      throw new Failure(
          "%s%s",
          problems.getFirst(),
          problems.size() == 1 ? "" : " (and " + (problems.size() - 1) + " more)");
    }
  }

  public static String line(SchemaDiagnostic problem) {
    return line(problem.getObject(), problem.getMessage());
  }

  public static String line(String object, String message) {
    return object.isEmpty() ? message : object + ": " + message;
  }
}
