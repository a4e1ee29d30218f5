package ptahydb.database.execute;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import ptahydb.database.connection.Connection;
import ptahydb.database.connection.WriteOutcome;
import ptahydb.database.describe.Descriptions;
import ptahydb.database.describe.NativeSettings;
import ptahydb.engine.statement.Reading;
import ptahydb.generated.Access;
import ptahydb.generated.CoordinationNode;
import ptahydb.generated.Topic;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.Known;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Subject;
import tech.ydb.proto.coordination.Config;

/** A standalone object, whose owner and grants no operation changes. */
abstract class StandaloneStore<T> extends ObjectStore<T> {
  private final Function<T, Optional<Access>> access;

  StandaloneStore(Scheme scheme, Function<T, Optional<Access>> access) {
    super(scheme);
    this.access = access;
  }

  abstract Optional<Known<T>> describe(Subject subject, String path);

  @Override
  Reading<T> read(Subject subject) {
    Known<T> known =
        describe(subject, scheme.absolute(subject.path())).orElseGet(Scheme::undescribed);
    return new Reading<>(
        known, known instanceof Known.Present<T>(T value) ? access.apply(value) : Optional.empty());
  }

  @Override
  boolean unchanged(Operation<T> operation, T planned, T held) {
    return super.unchanged(operation, planned, held)
        && (access.apply(planned).isEmpty() || access.apply(planned).equals(access.apply(held)));
  }

  static final class Topics extends StandaloneStore<Topic> {
    Topics(Scheme scheme) {
      super(scheme, Topic::access);
    }

    @Override
    Optional<Known<Topic>> describe(Subject subject, String path) {
      return scheme.connection().describeTopic(path).map(d -> Descriptions.topic(subject, d));
    }
  }

  static final class Nodes extends StandaloneStore<CoordinationNode> {
    Nodes(Scheme scheme) {
      super(scheme, CoordinationNode::access);
    }

    @Override
    Optional<Known<CoordinationNode>> describe(Subject subject, String path) {
      return scheme.connection().describeNode(path).map(d -> Descriptions.node(subject, d));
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
