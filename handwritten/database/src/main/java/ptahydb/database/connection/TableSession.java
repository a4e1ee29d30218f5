package ptahydb.database.connection;

import java.time.Duration;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import ptahydb.database.connection.CallFailure.Silence;
import ptahydb.database.connection.CallFailure.Unanswered;
import tech.ydb.proto.table.YdbTable.CreateSessionRequest;
import tech.ydb.proto.table.YdbTable.CreateSessionResult;
import tech.ydb.proto.table.YdbTable.DeleteSessionRequest;

/**
 * The session that requests to the table service name. The API asks for one, but scheme calls do
 * not run in it, so all of them share one.
 */
final class TableSession implements AutoCloseable {
  private static final Duration DELETE_TIMEOUT = Duration.ofSeconds(1);

  private final Transport transport;
  private final ReentrantLock creating = new ReentrantLock();
  private volatile @Nullable String id;

  TableSession(Transport transport) {
    this.transport = transport;
  }

  String id() throws CallFailure {
    try {
      creating.lockInterruptibly();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new Unanswered(Silence.CANCELLED);
    }
    try {
      if (id == null) {
        var created =
            transport.operation(CreateSessionRequest.getDefaultInstance(), Transport.bounded());
        id = Operations.result(created, CreateSessionResult.getDefaultInstance()).getSessionId();
      }
      return id;
    } finally {
      creating.unlock();
    }
  }

  @Override
  public void close() {
    String created = id;
    if (created == null) {
      return;
    }
    try {
      transport.operation(
          DeleteSessionRequest.newBuilder().setSessionId(created).build(),
          Transport.unbounded().withDeadline(DELETE_TIMEOUT));
    } catch (CallFailure _) {
      // The session holds nothing, and YDB ends an idle one by itself.
    }
  }
}
