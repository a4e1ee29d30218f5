package ptahydb.database.describe;

import com.google.protobuf.Message;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ptahydb.database.session.Session;
import ptahydb.engine.family.replication.FollowerRules;
import ptahydb.engine.family.replication.ReplicationRules;
import ptahydb.engine.family.replication.Sources;
import ptahydb.engine.family.replication.TransferRules;
import ptahydb.generated.AsyncReplication;
import ptahydb.generated.FollowerState;
import ptahydb.generated.ReplicaConsistency;
import ptahydb.generated.ReplicationItem;
import ptahydb.generated.SourceDatabase;
import ptahydb.generated.Transfer;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Draft;
import ptahydb.kernel.model.Shape;
import ptahydb.kernel.plan.Known;
import ptahydb.kernel.plan.Subject;
import ptahydb.wire.ydb.replication.ConnectionParams;
import ptahydb.wire.ydb.replication.DescribeReplicationRequest;
import ptahydb.wire.ydb.replication.DescribeReplicationResult;
import ptahydb.wire.ydb.replication.DescribeTransferRequest;
import ptahydb.wire.ydb.replication.DescribeTransferResult;

/** Async replications and transfers as the replication service describes them. */
final class FollowerDescriptions {
  private static final Pattern INLINE_LAMBDA =
      Pattern.compile("(?s)\\$__ydb_transfer_lambda = (.*);\\n");

  private FollowerDescriptions() {}

  static Optional<Known<AsyncReplication>> replication(
      Session session, Subject subject, String path) {
    return read(
        session,
        DescribeReplicationRequest.newBuilder(),
        path,
        DescribeReplicationResult.getDefaultInstance(),
        described -> {
          String database = described.getConnectionParams().getDatabase();
          Draft<AsyncReplication> held =
              AsyncReplication.SHAPE.edit(NativeSettings.read(AsyncReplication.SHAPE, described));
          held.set(AsyncReplication.STATE, state(described.getStateCase().name()))
              .set(
                  AsyncReplication.CONSISTENCY_LEVEL,
                  described.hasGlobalConsistency()
                      ? ReplicaConsistency.GLOBAL
                      : ReplicaConsistency.ROW)
              .set(
                  AsyncReplication.ITEMS,
                  described.getItemsList().stream()
                      .map(item ->
                          new ReplicationItem(
                              SchemePath.within(database, item.getSourcePath()),
                              SchemePath.within(session.root(), item.getDestinationPath())))
                      .toList());
          return complete(
              ReplicationRules.INSTANCE,
              subject,
              held.build(),
              source(session, described.getConnectionParams()),
              described.getSelf());
        });
  }

  static Optional<Known<Transfer>> transfer(Session session, Subject subject, String path) {
    return read(
        session,
        DescribeTransferRequest.newBuilder(),
        path,
        DescribeTransferResult.getDefaultInstance(),
        described -> {
          SourceDatabase source = source(session, described.getConnectionParams());
          Matcher inline = INLINE_LAMBDA.matcher(described.getTransformationLambda());
          Draft<Transfer> held =
              Transfer.SHAPE.edit(NativeSettings.read(Transfer.SHAPE, described));
          held.set(Transfer.STATE, state(described.getStateCase().name()))
              .set(
                  Transfer.TARGET,
                  SchemePath.within(session.root(), described.getDestinationPath()))
              .set(
                  Transfer.USING,
                  inline.matches() ? inline.group(1) : described.getTransformationLambda())
              .set(
                  Transfer.SOURCE,
                  source.connectionString().isPresent()
                      ? SchemePath.within(
                          described.getConnectionParams().getDatabase(), described.getSourcePath())
                      // Up to 25.4, YDB puts a slash before a relative source.
                      : SchemePath.within(session.root(), described.getSourcePath())
                          .replaceFirst("^/", ""));
          return complete(
              TransferRules.INSTANCE, subject, held.build(), source, described.getSelf());
        });
  }

  private static <D extends Message, T> Optional<Known<T>> read(
      Session session, Message.Builder request, String path, D prototype, Function<D, T> model) {
    Reason unserved =
        Reason.of("the server does not offer the replication service; add it to its gRPC services");
    return session
        .connection()
        .describeIfServed(request, path, prototype, unserved)
        .map(answer ->
            answer instanceof Known.Present<D>(D described)
                ? Descriptions.attempt(() -> {
                  Descriptions.requireRecognized(described);
                  return model.apply(described);
                })
                : new Known.Unread<>(unserved));
  }

  private static <T> T complete(
      FollowerRules<T> rules,
      Subject subject,
      T settings,
      SourceDatabase source,
      ptahydb.wire.ydb.scheme.Entry self) {
    Shape<T> shape = rules.model().shape();
    T held = shape.withoutDefaults(rules.with(settings, source));
    rules.validate(subject, held);
    return Descriptions.withAccess(shape, held, self);
  }

  /** Whether a drop takes the replicas with it depends on the state, so one must be known. */
  private static FollowerState state(String arm) {
    return Arrays.stream(FollowerState.values())
        .filter(state -> state.nativeName().equals(arm))
        .findAny()
        .orElseThrow(() -> Refusal.unsupported("YDB describes no state of it"));
  }

  /**
   * A secret that was named by its path reads back absolute, and one named otherwise as written.
   */
  private static SourceDatabase source(Session session, ConnectionParams params) {
    Draft<SourceDatabase> source = SourceDatabase.SHAPE.draft();
    if (!params.getEndpoint().isEmpty()) {
      source.set(
          SourceDatabase.CONNECTION_STRING,
          Sources.connectionString(
              (params.getEnableSsl() ? "grpcs://" : "grpc://") + params.getEndpoint(),
              params.getDatabase()));
    }
    String token = params.getOauth().getTokenSecretName();
    String password = params.getStaticCredentials().getPasswordSecretName();
    if (!token.isEmpty()) {
      source.set(
          token.startsWith("/")
              ? SourceDatabase.TOKEN_SECRET_PATH
              : SourceDatabase.TOKEN_SECRET_NAME,
          SchemePath.within(session.root(), token));
    } else if (!password.isEmpty()) {
      source
          .set(SourceDatabase.USER, params.getStaticCredentials().getUser())
          .set(
              password.startsWith("/")
                  ? SourceDatabase.PASSWORD_SECRET_PATH
                  : SourceDatabase.PASSWORD_SECRET_NAME,
              SchemePath.within(session.root(), password));
    } else if (params.hasStaticCredentials()
        && !params.getStaticCredentials().getUser().isEmpty()) {
      throw Refusal.unsupported("it signs in with a password that no secret holds");
    }
    return source.build();
  }
}
