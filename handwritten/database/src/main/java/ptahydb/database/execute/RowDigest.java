package ptahydb.database.execute;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.math.BigInteger;
import java.util.List;
import ptahydb.database.connection.Connection;
import ptahydb.generated.TableColumn;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.yql.Yql;
import tech.ydb.proto.ValueProtos.Value;

/**
 * The count of some rows and the sum of their SHA-256 hashes. A sum does not depend on the order of
 * the rows, which a new key changes.
 */
final class RowDigest {
  private static final int ROWS_PER_READ = 10_000;

  private long rows;
  private BigInteger sum = BigInteger.ZERO;

  /** The columns by which a table's own rows are digested: all of them, by name. */
  static List<String> columns(YdbTable table) {
    return table.columns().stream().map(TableColumn::name).sorted().toList();
  }

  /** Whether a table holds exactly the rows of a digest, in these columns. */
  static boolean matches(
      String digest, Connection connection, SchemePath path, YdbTable table, List<String> columns) {
    var read = new RowDigest();
    new TablePages(connection, path, table, columns.stream().map(Yql::name).toList())
        .forEach(ROWS_PER_READ, page -> page.rows().forEach(read::add));
    // YDB's own count would show a row that no range of keys reaches.
    return read.toString().equals(digest) && RowChecks.count(connection, path) == read.rows;
  }

  void add(List<Value> row) {
    Hasher hash = Hashing.sha256().newHasher();
    row.forEach(value -> hash.putInt(value.getSerializedSize()).putBytes(value.toByteArray()));
    sum = sum.add(new BigInteger(1, hash.hash().asBytes()));
    rows++;
  }

  @Override
  public String toString() {
    return rows + ":" + sum.toString(16);
  }
}
