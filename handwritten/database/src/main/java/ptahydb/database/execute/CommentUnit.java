package ptahydb.database.execute;

import static ptahydb.kernel.Reason.term;

import java.util.stream.Stream;
import ptahydb.database.connection.WriteOutcome;
import ptahydb.engine.common.Comment;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.plan.Subject;
import ptahydb.wire.ydb.scheme.Entry;
import ptahydb.wire.ydb.table.AlterTableRequest;
import ptahydb.wire.ydb.table.DescribeTableResult;

/** Runs one COMMENT ON: sets the one attribute that holds the comment, and reads it back. */
record CommentUnit(Scheme scheme, Comment comment) {

  WriteOutcome run() {
    Reason summary = Reason.of("comment on %s", comment.subject());
    if (Refusal.concerning(summary, this::held).equals(comment.text())) {
      return new WriteOutcome.Applied();
    }
    var request =
        AlterTableRequest.newBuilder()
            .setPath(scheme.absolute(comment.subject().path()))
            .putAlterAttributes(Comment.key(comment.subject()), comment.text())
            .build();
    return OperationRunner.confirmed(
        scheme.session().guard().write(() -> scheme.connection().alterTable(request)),
        () -> {
          if (!held().equals(comment.text())) {
            throw Refusal.precondition("the %s does not read back as written", summary);
          }
        });
  }

  /** The comment as it stands, if its object can take the new one. */
  private String held() {
    Subject subject = comment.subject();
    scheme.refuseNestedDatabase(subject.path());
    DescribeTableResult described =
        scheme
            .connection()
            .describeTable(scheme.absolute(subject.path()))
            .orElseThrow(() ->
                Refusal.precondition(
                    "nothing is at %s, or this user may not see it", subject.path()));
    Entry.Type type = described.getSelf().getType();
    if (type != (subject.kind().equals(Subject.VIEW) ? Entry.Type.VIEW : Entry.Type.TABLE)) {
      throw Refusal.precondition(
          "%s is an entry of type %s; COMMENT ON VIEW takes a view, and the others a row table",
          subject.path(), term(type.name()));
    }
    Stream<String> parts =
        subject.kind().equals(Subject.COLUMN)
            ? described.getColumnsList().stream().map(column -> column.getName())
            : described.getIndexesList().stream().map(index -> index.getName());
    // The comment of a part outlives the part, so it can be removed afterwards.
    if (subject.isPart() && !comment.text().isEmpty() && parts.noneMatch(subject.part()::equals)) {
      throw Refusal.precondition("the table has no such %s", term(subject.kind()));
    }
    return described.getAttributesOrDefault(Comment.key(subject), "");
  }
}
