package ptahydb.sandbox.table;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.BAD_REQUEST;

import com.google.common.collect.ImmutableSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Raw;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.value.Wire;
import ptahydb.sandbox.value.YqlType;
import tech.ydb.proto.table.YdbTable.DescribeTableResult;
import tech.ydb.proto.table.YdbTable.TableIndex;

/**
 * The kinds of global index that the bindings lack. Each is an arm of the index's type, a message
 * that holds the kind's settings and those of the tables that implement it.
 */
public enum SearchKind {
  VECTOR_KMEANS_TREE(7, 9, 3, Set.of(1, 2)),
  FULLTEXT_PLAIN(8, 10, 2, Set.of(1)),
  FULLTEXT_RELEVANCE(9, 11, 2, Set.of(1, 3, 4, 5));

  private static final int PREFIX_TABLE = 4;

  private final int requestArm;
  private final int describedArm;
  private final int settingsField;
  private final ImmutableSet<Integer> tableFields;

  SearchKind(int requestArm, int describedArm, int settingsField, Set<Integer> tableFields) {
    this.requestArm = requestArm;
    this.describedArm = describedArm;
    this.settingsField = settingsField;
    this.tableFields = ImmutableSet.copyOf(tableFields);
  }

  public static Optional<SearchKind> of(TableIndex index) {
    return Stream.of(values()).filter(kind -> Raw.in(index).has(kind.requestArm)).findFirst();
  }

  /** Gives an index that has its columns this kind, as the native request states it. */
  public void declare(TableIndex.Builder index, IndexOptions options) {
    Raw settings =
        this == VECTOR_KMEANS_TREE
            ? VectorIndex.declared(options)
            : FullTextIndex.declared(options, index.getIndexColumns(0));
    options.finish();
    index.setUnknownFields(
        Raw.EMPTY.with(requestArm, Raw.EMPTY.with(settingsField, settings)).fields());
  }

  Raw settings(TableIndex index) {
    return Raw.in(index).message(requestArm).message(settingsField);
  }

  void check(TableIndex index, DescribeTableResult table, boolean overRows, Release release) {
    Raw arm = Raw.in(index).message(requestArm);
    if (!arm.numbers().equals(Set.of(settingsField))) {
      throw Failure.unsupported("settings of the tables that implement an index");
    }
    if (this == VECTOR_KMEANS_TREE) {
      int vector = Columns.position(table, index.getIndexColumnsList().getLast(), BAD_REQUEST);
      YqlType type = Wire.type(table.getColumns(vector).getType()).required();
      VectorIndex.check(arm.message(settingsField), type, overRows, release);
    } else {
      FullTextIndex.check(arm.message(settingsField), index, table, release);
    }
  }

  /** The arm of a description, with the same settings for each implementing table. */
  Raw describe(TableIndex index, Raw tableSettings) {
    Raw arm = Raw.in(index).message(requestArm);
    for (int field : tableFields) {
      arm = arm.with(field, tableSettings);
    }
    boolean prefixed = this == VECTOR_KMEANS_TREE && index.getIndexColumnsCount() > 1;
    return Raw.EMPTY.with(describedArm, prefixed ? arm.with(PREFIX_TABLE, tableSettings) : arm);
  }
}
