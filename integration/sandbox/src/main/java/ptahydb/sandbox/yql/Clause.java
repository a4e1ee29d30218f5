package ptahydb.sandbox.yql;

import java.util.List;
import java.util.Optional;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.table.LocalIndex;
import ptahydb.sandbox.value.YqlType;
import tech.ydb.proto.table.YdbTable.ColumnMeta;
import tech.ydb.proto.table.YdbTable.TableIndex;

/** One part of CREATE TABLE or ALTER TABLE. */
public sealed interface Clause {

  /** A column. Its type is optional unless it is NOT NULL or a Serial. */
  record AddColumn(
      String name, YqlType type, boolean serial, String family, Optional<Expr> defaultValue)
      implements Clause {}

  /** PRIMARY KEY. */
  record PrimaryKey(List<String> columns) implements Clause {}

  /** An index. */
  record AddIndex(TableIndex index) implements Clause {}

  /** An index of a column table. */
  record AddLocalIndex(LocalIndex index) implements Clause {}

  /** PARTITION BY HASH. */
  record HashKey(List<String> columns) implements Clause {}

  /** A family, declared, added or altered. */
  record SetFamily(String name, List<Setting> settings) implements Clause {}

  /**
   * WITH or SET. A TTL is a call of TTL on a tuple of tiers, its column and any unit. A tier is a
   * tuple of its interval and any data source.
   */
  record SetSettings(List<Setting> settings) implements Clause {}

  /** RESET (TTL). */
  record ResetTtl() implements Clause {}

  /** DROP COLUMN. */
  record DropColumn(String name) implements Clause {}

  /** ALTER COLUMN with SET FAMILY or DROP NOT NULL, stated as the native call states it. */
  record AlterColumn(ColumnMeta change) implements Clause {}

  /** ALTER COLUMN with SET DEFAULT or DROP DEFAULT. */
  record SetDefault(String column, Optional<Expr> value) implements Clause {}

  /** DROP INDEX. */
  record DropIndex(String name) implements Clause {}

  /** RENAME INDEX. */
  record RenameIndex(String from, String to) implements Clause {}

  /** ALTER INDEX ... SET. */
  record AlterIndex(String name, List<Setting> settings) implements Clause {}

  /** ADD CHANGEFEED. */
  record AddChangefeed(String name, List<Setting> settings) implements Clause {}

  /** DROP CHANGEFEED. */
  record DropChangefeed(String name) implements Clause {}

  /** RENAME TO. */
  record Rename(SchemePath to) implements Clause {}
}
