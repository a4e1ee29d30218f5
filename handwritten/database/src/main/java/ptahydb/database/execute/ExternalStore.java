package ptahydb.database.execute;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import ptahydb.database.connection.WriteOutcome;
import ptahydb.database.describe.ExternalObjects;
import ptahydb.database.describe.ObjectReader;
import ptahydb.engine.family.external.DataSourceRules;
import ptahydb.generated.Access;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Subject;
import tech.ydb.proto.scheme.SchemeOperationProtos.ModifyPermissionsRequest;

/**
 * A data source or an external table. One that is made anew gets the old one's owner and grants.
 */
final class ExternalStore<T> extends StandaloneStore<T> {

  /** What this batch's drops found, which a REVOKE before them may have made less than planned. */
  private final Map<Subject, Access> dropped = new HashMap<>();

  ExternalStore(Scheme scheme, FamilyRules<T> rules) {
    super(scheme, ObjectReader.of(rules));
  }

  @Override
  public List<Supplier<WriteOutcome>> writes(Operation<T> operation) {
    Subject subject = operation.subject();
    List<Supplier<WriteOutcome>> writes = new ArrayList<>(super.writes(operation));
    if (operation.change() instanceof Change.Drop) {
      // Before 25.4, YDB would drop it and leave a table that can be neither read nor dropped.
      if (operation.rules() instanceof DataSourceRules
          && ExternalObjects.isReferenced(scheme.session(), scheme.absolute(subject.path()))) {
        throw Refusal.precondition(
            "%s: a table that the plan does not know still reads it; drop that first",
            operation.summary());
      }
      access(Procedure.present(read(subject).known()))
          .ifPresent(held -> dropped.put(subject, held));
    }
    carried(operation).ifPresent(access -> writes.add(() -> give(subject, access)));
    return writes;
  }

  @Override
  public Runnable prepare(Operation<T> operation) {
    Runnable asDeclared = super.prepare(operation);
    return () -> {
      asDeclared.run();
      if (carried(operation).filter(access -> !holds(operation.subject(), access)).isPresent()) {
        throw Refusal.precondition("its owner and grants do not read back as they were");
      }
    };
  }

  private Optional<Access> carried(Operation<T> operation) {
    return operation
        .change()
        .after()
        .flatMap(this::access)
        .filter(_ -> operation.change() instanceof Change.Create)
        .map(planned -> dropped.getOrDefault(operation.subject(), planned));
  }

  private boolean holds(Subject subject, Access access) {
    return access(Procedure.present(read(subject).known())).equals(Optional.of(access));
  }

  private WriteOutcome give(Subject subject, Access access) {
    if (holds(subject, access)) {
      return new WriteOutcome.Applied();
    }
    var request =
        ModifyPermissionsRequest.newBuilder()
            .setPath(scheme.absolute(subject.path()))
            .setClearPermissions(true);
    for (String grant : access.grants()) {
      String[] parts = grant.split(" ", 2);
      request
          .addActionsBuilder()
          .getGrantBuilder()
          .addPermissionNames(parts[0])
          .setSubject(parts[1]);
    }
    access.owner().ifPresent(owner -> request.addActionsBuilder().setChangeOwner(owner));
    return scheme.connection().modifyPermissions(request.build());
  }
}
