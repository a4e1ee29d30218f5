package ptahydb.database.execute;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import ptahydb.database.connection.Connection;
import ptahydb.database.connection.WriteOutcome;
import ptahydb.database.describe.Descriptions;
import ptahydb.database.describe.NativeSettings;
import ptahydb.database.describe.ObjectReader;
import ptahydb.engine.access.GrantTarget;
import ptahydb.engine.family.coordination.CoordinationRules;
import ptahydb.engine.statement.Reading;
import ptahydb.generated.Access;
import ptahydb.generated.CoordinationNode;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.Known;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Subject;
import tech.ydb.proto.coordination.Config;

/** A standalone object, whose owner and grants no operation changes. */
class StandaloneStore<T> extends ObjectStore<T> {

  private final ObjectReader<T> reader;

  StandaloneStore(Scheme scheme, ObjectReader<T> reader) {
    super(scheme);
    this.reader = reader;
  }

  @Override
  Reading<T> read(Subject subject) {
    Known<T> known = reader.read(scheme.session(), subject).orElseGet(Scheme::undescribed);
    return new Reading<>(
        known, known instanceof Known.Present<T>(T value) ? access(value) : Optional.empty());
  }

  @Override
  boolean unchanged(Operation<T> operation, T planned, T held) {
    // The check before the batch's first write has seen the access that the batch then changed.
    boolean changedHere =
        GrantTarget.of(operation.rules().model(), operation.subject().path())
            .filter(
                target -> scheme.accessChanged().contains(target.absolute(scheme.session().root())))
            .isPresent();
    return super.unchanged(operation, planned, held)
        && (changedHere || access(planned).isEmpty() || access(planned).equals(access(held)));
  }

  final Optional<Access> access(T value) {
    return Descriptions.accessOf(reader.rules().model().shape())
        .flatMap(setting -> setting.in(value));
  }

  /** YQL has no statement for a node. */
  static final class Nodes extends StandaloneStore<CoordinationNode> {
    Nodes(Scheme scheme) {
      super(scheme, ObjectReader.of(CoordinationRules.INSTANCE));
    }

    /** An omitted setting keeps its value in an alteration, so every one is sent. */
    @Override
    public List<Supplier<WriteOutcome>> writes(Operation<CoordinationNode> operation) {
      Connection connection = scheme.connection();
      String path = scheme.absolute(operation.subject().path());
      Config.Builder config = Config.newBuilder();
      operation
          .change()
          .after()
          .map(operation.rules()::effective)
          .ifPresent(
              node -> NativeSettings.write(CoordinationNode.SHAPE.declarable(), node, config));
      return List.of(() ->
          switch (operation.change()) {
            case Change.Create<CoordinationNode> _ -> connection.createNode(path, config.build());
            case Change.Alter<CoordinationNode> _ -> connection.alterNode(path, config.build());
            case Change.Drop<CoordinationNode> _ -> connection.dropNode(path);
          });
    }
  }
}
