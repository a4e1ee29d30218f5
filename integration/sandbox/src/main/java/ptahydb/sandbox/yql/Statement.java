package ptahydb.sandbox.yql;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.table.WriteMode;
import ptahydb.sandbox.value.YqlType;
import tech.ydb.proto.YdbIssueMessage.IssueMessage.Position;

/** A statement, its paths already resolved against the TablePathPrefix in force. */
public sealed interface Statement {

  /** A statement with the place it starts. */
  record Located(Position at, Statement statement) {}

  /** A statement that runs in a transaction. */
  sealed interface Data extends Statement {}

  /** DECLARE. */
  record Declare(String name, YqlType type) implements Data {}

  /** A named expression. */
  record Define(String name, Expr value) implements Data {}

  /** A SELECT, whose rows go to the client unless it is discarded. */
  record Read(Select select, boolean discard) implements Data {}

  /** A write of the rows of a VALUES list. */
  record WriteValues(WriteMode mode, SchemePath table, List<String> columns, List<List<Expr>> rows)
      implements Data {}

  /** A write of selected rows, which go to the listed columns or else to their namesakes. */
  record WriteSelected(WriteMode mode, SchemePath table, List<String> columns, Select rows)
      implements Data {}

  /** UPDATE ... SET or DELETE ... WHERE: a write of the selected items to the matching rows. */
  record WriteMatching(
      WriteMode mode, SchemePath table, List<Select.Item> changes, Optional<Expr> where)
      implements Data {}

  /** A statement that changes the scheme. */
  sealed interface Scheme extends Statement {}

  /** A statement on an object with options. */
  record OnObject(ObjectStatement statement) implements Scheme {}

  /** A statement on users, groups or permissions. */
  record ChangeAccess(AccessStatement change) implements Scheme {}

  /** CREATE TABLE. */
  record CreateTable(SchemePath path, boolean ifAbsent, List<Clause> clauses) implements Scheme {}

  /** ALTER TABLE. */
  record AlterTable(SchemePath path, List<Clause> clauses) implements Scheme {}

  /** DROP TABLE. */
  record DropTable(SchemePath path, boolean ifPresent) implements Scheme {}

  /** ALTER SEQUENCE, whose options are START, INCREMENT and RESTART. */
  record AlterSequence(SchemePath path, Map<String, Long> options, boolean restart)
      implements Scheme {}

  /** CREATE VIEW, with the text that YDB stores for its query. */
  record CreateView(SchemePath path, boolean ifAbsent, boolean invoker, Select query, String text)
      implements Scheme {}

  /** DROP VIEW. */
  record DropView(SchemePath path, boolean ifPresent) implements Scheme {}

  /** A statement on an async replication or a transfer. */
  record OnFollower(FollowerStatement statement) implements Scheme {}

  /** CREATE TOPIC. */
  record CreateTopic(SchemePath path, boolean ifAbsent, List<TopicClause> clauses)
      implements Scheme {}

  /** ALTER TOPIC. */
  record AlterTopic(SchemePath path, boolean ifPresent, List<TopicClause> clauses)
      implements Scheme {}

  /** DROP TOPIC. */
  record DropTopic(SchemePath path, boolean ifPresent) implements Scheme {}
}
