package ptahydb.workbench.plan;

import com.google.protobuf.Descriptors.FieldDescriptor;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import ptahydb.wire.ChangeSemantics;
import ptahydb.wire.CommonIndexRename;
import ptahydb.wire.CommonObjectChange.OperationCase;
import ptahydb.wire.CommonObjectSupport;
import ptahydb.wire.CommonPlanningStep;
import ptahydb.wire.ComparisonRecord;
import ptahydb.wire.DeclaredColumn;
import ptahydb.wire.Engine;
import ptahydb.wire.PlanningColumn;
import ptahydb.wire.PlanningEffect.Action;
import ptahydb.wire.PlanningTable;
import ptahydb.workbench.compare.CommentChanges;
import ptahydb.workbench.compare.CommonChanges;
import ptahydb.workbench.compare.Differences;
import ptahydb.workbench.compare.Differences.TableEdit;
import ptahydb.workbench.schema.Key;
import ptahydb.workbench.schema.Values;

/** The host's own sequence: placeholders for the provider to claim, and the windows' markers. */
final class CommonSteps {

  static final String PLAN_OWNER = "ptah.run/provider-common";
  static final String RENDER_OWNER = "ptah.run/provider-declarations";

  private final String owner;
  private final Engine engine;
  private final CommonChanges common;
  private final CommonFootprints footprints;
  private final List<CommonPlanningStep.Builder> steps = new ArrayList<>();
  private int placeholders;

  private CommonSteps(String owner, Engine engine, Differences differences) {
    this.owner = owner;
    this.engine = engine;
    this.common = differences.common();
    this.footprints =
        new CommonFootprints(
            engine,
            differences.tables().stream()
                .map(table -> Key.of(table.getSubject()))
                .collect(Collectors.toSet()));
  }

  static List<CommonPlanningStep> of(String owner, Engine engine, Differences differences) {
    CommonSteps sequence = new CommonSteps(owner, engine, differences);
    List<TableEdit> edits = differences.edits();
    sequence.add(Window.LIFECYCLE_OPERATIONS.opening());
    sequence.windows(Window.PREREQUISITE_CREATIONS, Window.TYPE_CREATIONS);
    sequence.objects(
        OperationCase.REVOKE,
        OperationCase.REMOVE_MEMBER,
        OperationCase.DROP_VIEW,
        OperationCase.CREATE_ROLE,
        OperationCase.ALTER_ROLE);
    sequence.tables(differences, PlanningTable.Action.CREATE, Action.CREATE);
    edits.forEach(
        edit -> sequence.children(edit, Key.INDEX, edit.indexes().dropped(), Action.DROP));
    edits.forEach(sequence::renames);
    edits.forEach(sequence::columnAdditions);
    edits.forEach(
        edit -> sequence.children(edit, Key.INDEX, edit.indexes().added(), Action.CREATE));
    sequence.windows(Window.FEATURE_CREATIONS);
    sequence.objects(
        OperationCase.CREATE_VIEW,
        OperationCase.ADD_MEMBER,
        OperationCase.GRANT,
        OperationCase.SET_COMMENT);
    sequence.windows(Window.DEPENDENT_OPERATIONS, Window.FEATURE_REMOVALS);
    edits.forEach(edit -> sequence.children(edit, Key.COLUMN, edit.droppedColumns(), Action.DROP));
    sequence.tables(differences, PlanningTable.Action.DROP, Action.DROP);
    sequence.objects(OperationCase.DROP_ROLE);
    sequence.windows(Window.TYPE_REMOVALS, Window.PREREQUISITE_REMOVALS);
    sequence.add(Window.LIFECYCLE_OPERATIONS.closing());
    return sequence.steps.stream().map(CommonPlanningStep.Builder::build).toList();
  }

  private void windows(Window... windows) {
    for (Window window : windows) {
      add(window.opening());
      add(window.closing());
    }
  }

  private void tables(Differences differences, PlanningTable.Action selected, Action effect) {
    differences.tables().stream()
        .filter(table -> table.getAction() == selected)
        .forEach(table -> {
          placeholder(table, effect);
          CommentChanges.of(table.getDesired()).forEach(this::commentOfNew);
        });
  }

  /** An index's comment waits for the other comments of the plan. */
  private void commentOfNew(Key object, String text) {
    if (!text.isEmpty()
        && !object.kind().equals(Key.INDEX)
        && engine.getCommonObjects().getKindsList().contains(CommonObjectSupport.Kind.COMMENT)) {
      footprints.describe(CommentChanges.set(engine.getId(), object, text), numbered());
    }
  }

  private void objects(OperationCase... operations) {
    for (OperationCase operation : operations) {
      common.changes().stream()
          .filter(change -> change.getOperationCase() == operation)
          .forEach(change -> footprints.describe(change, numbered()));
    }
  }

  private CommonPlanningStep.Builder numbered() {
    return add(String.format(Locale.ROOT, "common/%06d", placeholders++));
  }

  private void children(TableEdit edit, String kind, List<String> names, Action effect) {
    names.forEach(name -> touch(placeholder(edit.table(), Action.READ), kind, name, effect));
  }

  private void renames(TableEdit edit) {
    for (CommonIndexRename rename : edit.indexes().renamed()) {
      CommonPlanningStep.Builder step = placeholder(edit.table(), Action.READ);
      touch(step.setRenamedIndex(rename), Key.INDEX, rename.getFrom(), Action.DROP);
      touch(step, Key.INDEX, rename.getTo(), Action.CREATE);
    }
  }

  private void columnAdditions(TableEdit edit) {
    for (DeclaredColumn column : edit.addedColumns()) {
      touch(
          placeholder(edit.table(), Action.READ).setAddedColumn(operand(edit.table(), column)),
          Key.COLUMN,
          column.getName(),
          Action.CREATE);
      commentOfNew(edit.key().child(Key.COLUMN, column.getName()), column.getComment());
    }
  }

  private CommonPlanningStep.Builder placeholder(PlanningTable table, Action onTable) {
    CommonPlanningStep.Builder step = numbered().setParent(table.getSubject());
    step.getMetadataBuilder().addEffectsBuilder().setSubject(table.getSubject()).setAction(onTable);
    return step;
  }

  private CommonPlanningStep.Builder add(String name) {
    CommonPlanningStep.Builder step = CommonPlanningStep.newBuilder();
    step.getIdBuilder().setOwner(owner).setName(name);
    step.getMetadataBuilder().setImpact(ChangeSemantics.Impact.UNKNOWN);
    steps.add(step);
    return step;
  }

  private static void touch(
      CommonPlanningStep.Builder step, String kind, String name, Action action) {
    step.getMetadataBuilder()
        .addEffectsBuilder()
        .setSubject(Key.of(step.getParent()).child(kind, name).identity())
        .setAction(action);
  }

  private static PlanningColumn operand(PlanningTable table, DeclaredColumn column) {
    PlanningColumn.Builder operand = PlanningColumn.newBuilder();
    // The two messages share most of their fields, by name and type.
    column
        .getAllFields()
        .forEach((field, value) -> {
          FieldDescriptor twin = operand.getDescriptorForType().findFieldByName(field.getName());
          if (twin != null) {
            operand.setField(twin, value);
          }
        });
    if (column.getDefaultSet() || !column.getDefaultValue().isEmpty()) {
      operand.getDefaultBuilder().setValue(column.getDefaultValue()).setValueSet(true);
    } else if (!column.getDefaultExpression().isEmpty()) {
      operand.getDefaultBuilder().setExpression(column.getDefaultExpression());
    }
    Key owner = Key.of(table.getSubject()).child(Key.COLUMN, column.getName());
    for (ComparisonRecord facet : table.getDesired().getFeatures().getFacets().getRecordsList()) {
      if (Key.of(facet.getSubject()).equals(owner)) {
        int position = operand.getFacetsCount();
        operand
            .addFacetsBuilder()
            .setKind(facet.getKind())
            .addAllTargets(facet.getTargetsList())
            .setValue(Values.numbered(facet.getValue(), position));
      }
    }
    return operand.build();
  }
}
