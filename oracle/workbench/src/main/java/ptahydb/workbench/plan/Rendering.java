package ptahydb.workbench.plan;

import java.util.ArrayList;
import java.util.List;
import ptahydb.wire.Change;
import ptahydb.wire.CommonObjectChange;
import ptahydb.wire.NativeOperation;
import ptahydb.wire.NormalizedValue;
import ptahydb.wire.PlanningOperation;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.RenderOmission;
import ptahydb.wire.RenderRequest;
import ptahydb.wire.RenderResult;
import ptahydb.wire.Unit;
import ptahydb.workbench.Failure;
import ptahydb.workbench.compare.CommonChanges;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.schema.Key;
import ptahydb.workbench.schema.Values;

/** The forms of a plan's operations: units to execute, and text for files and for the operator. */
public record Rendering(Target target, List<PlannedChange> operations) {

  /** One unit for each operation, native where the provider prefers that. */
  public List<Unit> units() {
    return render(RenderRequest.Form.ANY).getUnitsList();
  }

  /** The text of each operation; an operation that has none fails the whole. */
  public List<String> statements() {
    RenderResult text = render(RenderRequest.Form.TEXT);
    if (text.hasRefusal()) {
      throw new Failure(
          "the provider has no text form for %s: %s",
          summary(operations.get(Integer.parseInt(text.getRefusal().getChangeId()))),
          text.getRefusal().getMessage());
    }
    return annotated(text.getUnitsList().stream().map(Unit::getSql).toList());
  }

  /** What the operator approves: the text if every operation has one, else a summary of each. */
  public List<String> preview() {
    RenderResult text = render(RenderRequest.Form.TEXT);
    return annotated(
        text.hasRefusal()
            ? operations.stream().map(one -> "-- native operation " + summary(one)).toList()
            : text.getUnitsList().stream().map(Unit::getSql).toList());
  }

  private RenderResult render(RenderRequest.Form form) {
    if (operations.isEmpty()) {
      return RenderResult.getDefaultInstance();
    }
    if (form == RenderRequest.Form.TEXT) {
      target.host().require("render.text-units", "showing a plan");
    }
    RenderRequest.Builder request = RenderRequest.newBuilder().setForm(form);
    operations.forEach(one -> request.addChanges(change(one, request.getChangesCount())));
    RenderResult result = target.call(ProviderGrpc.getRenderMethod(), request.build());
    for (int i = 0; i < result.getUnitsCount(); i++) {
      check(result.getUnits(i), operations.get(i));
    }
    if (form == RenderRequest.Form.TEXT) {
      result.getOmissionsList().forEach(this::warn);
    }
    return result;
  }

  private Change change(PlannedChange planned, int position) {
    return switch (planned) {
      case PlannedChange.Native(PlanningOperation operation) -> change(operation, position);
      case PlannedChange.Common(CommonObjectChange change) ->
          Change.newBuilder()
              .setId(Integer.toString(position))
              .setObject(CommonChanges.subject(target.engine().getId(), change))
              .setCommonObject(change)
              .build();
    };
  }

  private Change change(PlanningOperation operation, int position) {
    NormalizedValue value = Values.numbered(operation.getValue(), position);
    NativeOperation.Builder sent =
        NativeOperation.newBuilder().setValue(value).setRole(operation.getRole());
    if (operation.getRole() == NativeOperation.Role.ALTER_TABLE) {
      sent.getParentBuilder()
          .setEngine(target.engine().getId())
          .setKind(Key.TABLE)
          .setSchema(operation.getParent().getSchema().getSource())
          .setName(operation.getParent().getName().getSource());
    }
    return Change.newBuilder()
        .setId(value.getId())
        .setObject(value.getValue().getOwner())
        .setNative(sent)
        .build();
  }

  static void check(Unit unit, PlannedChange operation) {
    if (unit.hasSql() && !unit.getSql().strip().endsWith(";")) {
      throw Failure.rejected("the text of %s does not end in a semicolon", summary(operation));
    }
    if (!unit.hasSql()
        && !(operation instanceof PlannedChange.Native(PlanningOperation planned)
            && unit.getNative().equals(planned.getValue().getValue()))) {
      throw Failure.rejected("the native unit of %s is not the planned one", summary(operation));
    }
  }

  private void warn(RenderOmission omission) {
    target
        .host()
        .progress()
        .note(
            "warning: left out of %s %s: %s %s"
                .formatted(
                    omission.getKind(),
                    omission.getName(),
                    omission.getProperty(),
                    omission.getDetail()));
  }

  private List<String> annotated(List<String> texts) {
    List<String> annotated = new ArrayList<>();
    for (int i = 0; i < texts.size(); i++) {
      StringBuilder text = new StringBuilder();
      if (operations.get(i) instanceof PlannedChange.Native(PlanningOperation operation)) {
        operation.getNotesList().forEach(note -> text.append("-- " + note + "\n"));
      }
      annotated.add(text.append(texts.get(i).strip()).toString());
    }
    return annotated;
  }

  private static String summary(PlannedChange planned) {
    return switch (planned) {
      case PlannedChange.Native(PlanningOperation operation) -> summary(operation);
      case PlannedChange.Common(CommonObjectChange change) ->
          change.getOperationCase() + " on " + Key.of(CommonChanges.subject("", change));
    };
  }

  private static String summary(PlanningOperation operation) {
    NormalizedValue value = operation.getValue();
    return "%s on %s (%s: %s)"
        .formatted(
            value.getValue().getKind(),
            Key.table(value.getNormalizedOwner().getSchema(), value.getNormalizedOwner().getName())
                .qualifiedName(),
            value.getOperationSemantics().getImpact(),
            value.getOperationSemantics().getReason());
  }
}
