package ptahydb.workbench.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import ptahydb.wire.CommonObjectChange;
import ptahydb.wire.CommonObjectSupport;
import ptahydb.wire.DeclaredCommonObjects;
import ptahydb.wire.ObservedCommonObjects;
import ptahydb.wire.PlanningTable;
import ptahydb.wire.PrepareCommonObjectsRequest;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.Reference;
import ptahydb.wire.SQLRole;
import ptahydb.workbench.Failure;
import ptahydb.workbench.database.CommonPrediction;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.schema.Key;

/**
 * What changes among the objects that the host compares itself beside tables. The comment of a new
 * table or column is not here: it is set right after its object is created.
 *
 * @param changes each kind of change in its own order; the plan gives the kinds their places
 * @param access the roles, memberships and grants among them, in the form that is reversed
 */
public record CommonChanges(
    DeclaredCommonObjects desired,
    ObservedCommonObjects current,
    List<CommonObjectChange> changes,
    AccessChanges access) {

  public static final CommonChanges NONE =
      new CommonChanges(
          DeclaredCommonObjects.getDefaultInstance(),
          ObservedCommonObjects.getDefaultInstance(),
          List.of(),
          AccessChanges.NONE);

  /** What creates the objects in a database that holds nothing. */
  public static CommonChanges creating(
      Target target, DeclaredCommonObjects desired, List<PlanningTable> tables) {
    ObservedCommonObjects nothing = CommonPrediction.of(target, NONE.desired);
    return between(
        target,
        desired,
        nothing,
        tables,
        prepared -> AccessComparison.between(prepared, nothing, _ -> true, Set.of()));
  }

  /** Compares two sides whose tables are compared already. */
  public static CommonChanges between(
      Target target,
      DeclaredCommonObjects desired,
      ObservedCommonObjects current,
      List<PlanningTable> tables,
      Function<DeclaredCommonObjects, AccessChanges> accessOfPrepared) {
    if (!target.carriesCommonObjects()) {
      return NONE;
    }
    DeclaredCommonObjects prepared = prepare(target, desired);
    List<CommonObjectChange> changes = new ArrayList<>();
    if (target.carries(CommonObjectSupport.Kind.COMMENT)) {
      changes.addAll(CommentChanges.of(target.engine().getId(), tables));
    }
    changes.addAll(ViewChanges.between(target, desired, prepared, current));
    AccessChanges access = accessOfPrepared.apply(prepared);
    changes.addAll(access.planned(target, tables, changes));
    return new CommonChanges(desired, current, changes, access);
  }

  /** The declaration in the engine's spelling, which is compared; the authored one is rendered. */
  public static DeclaredCommonObjects prepare(Target target, DeclaredCommonObjects declared) {
    return declared.getSerializedSize() == 0
        ? declared
        : target
            .call(
                ProviderGrpc.getPrepareCommonObjectsMethod(),
                PrepareCommonObjectsRequest.newBuilder().setDeclared(declared).build())
            .getPrepared();
  }

  /** The object that a change is filed under. */
  public static Reference subject(String engine, CommonObjectChange change) {
    return switch (change.getOperationCase()) {
      case CREATE_VIEW -> Key.of(change.getCreateView().getView()).reference(engine);
      case DROP_VIEW -> change.getDropView();
      case SET_COMMENT -> change.getSetComment().getObject();
      case CREATE_ROLE -> principal(change.getCreateRole().getRole()).reference(engine);
      case ALTER_ROLE -> principal(change.getAlterRole().getDesired()).reference(engine);
      case DROP_ROLE -> change.getDropRole();
      case ADD_MEMBER ->
          Key.object("group", "", change.getAddMember().getGroup()).reference(engine);
      case REMOVE_MEMBER ->
          Key.object("group", "", change.getRemoveMember().getGroup()).reference(engine);
      case GRANT -> change.getGrant().getTarget();
      case REVOKE -> change.getRevoke().getTarget();
      default -> throw new Failure("the workbench does not plan %s", change.getOperationCase());
    };
  }

  static Key principal(SQLRole role) {
    return Key.object(role.getGroup() ? "group" : "role", "", role.getName());
  }
}
