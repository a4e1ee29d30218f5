package ptahydb.sandbox.operation;

import static java.util.Objects.requireNonNull;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.ABORTED;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.CANCELLED;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.SUCCESS;

import com.google.protobuf.Any;
import org.jspecify.annotations.Nullable;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.scheme.SchemePath;
import tech.ydb.proto.OperationProtos.Operation;
import tech.ydb.proto.table.YdbTable.IndexBuildMetadata;
import tech.ydb.proto.table.YdbTable.IndexBuildState.State;
import tech.ydb.proto.table.YdbTable.TableIndex;

/** A change that fills a table's rows, and so outlives the call that began it. */
public final class Build {
  private final long id;
  private final SchemePath table;
  private final TableIndex index;
  private final Runnable onEnd;
  private State state = State.STATE_TRANSFERING_DATA;
  private @Nullable Failure failure;

  Build(long id, SchemePath table, TableIndex index, Runnable onEnd) {
    this.id = id;
    this.table = table;
    this.index = index;
    this.onEnd = onEnd;
  }

  public boolean running() {
    return state == State.STATE_TRANSFERING_DATA;
  }

  public void cancel() {
    if (running()) {
      failure = new Failure(CANCELLED, "The build was cancelled");
      end(State.STATE_CANCELLED);
    }
  }

  public Operation describe() {
    var metadata = IndexBuildMetadata.newBuilder().setState(state);
    metadata.setProgress(state == State.STATE_DONE ? 100 : 0);
    metadata.getDescriptionBuilder().setPath(table.toString()).setIndex(index);
    var operation =
        Operation.newBuilder()
            .setId("ydb://buildindex/7?id=" + id)
            .setReady(!running())
            .setMetadata(Any.pack(metadata.build()));
    switch (state) {
      case STATE_DONE -> operation.setStatus(SUCCESS);
      case STATE_CANCELLED -> operation.setStatus(CANCELLED);
      case STATE_REJECTED ->
          operation.setStatus(ABORTED).addIssues(requireNonNull(failure).issue());
      default -> {}
    }
    return operation.build();
  }

  long id() {
    return id;
  }

  boolean holds(SchemePath path) {
    return running() && table.equals(path);
  }

  void complete(Runnable change) {
    if (running()) {
      try {
        change.run();
        end(State.STATE_DONE);
      } catch (Failure refusal) {
        failure = refusal;
        end(State.STATE_REJECTED);
      }
    }
  }

  /** Answers the call that began it. */
  void report() {
    if (failure != null) {
      throw failure;
    }
  }

  private void end(State reached) {
    state = reached;
    onEnd.run();
  }
}
