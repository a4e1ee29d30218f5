package ptahydb.sandbox.table;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.SCHEME_ERROR;

import java.util.List;
import java.util.stream.IntStream;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.value.Primitive;
import ptahydb.sandbox.value.Wire;
import ptahydb.sandbox.value.YqlType;
import tech.ydb.proto.ValueProtos.TypedValue;
import tech.ydb.proto.table.YdbTable.CreateTableRequest;

/** The partitions a table is created with, of which YDB keeps only the count. */
final class StartingLayout {
  private StartingLayout() {}

  static long partitions(CreateTableRequest request, List<YqlType> key) {
    if (request.hasUniformPartitions()) {
      YqlType first = key.getFirst().required();
      Failure.refuseIf(
          request.getUniformPartitions() == 0,
          SCHEME_ERROR,
          "Invalid table partition count specified");
      Failure.refuseIf(
          request.getUniformPartitions() != 1
              && first != Primitive.UINT32
              && first != Primitive.UINT64,
          SCHEME_ERROR,
          "Unsupported first key column type " + first + ", only Uint32 and Uint64 are supported");
      return request.getUniformPartitions();
    }
    List<Object> previous = List.of();
    for (TypedValue point : request.getPartitionAtKeys().getSplitPointsList()) {
      Failure.refuseIf(
          !(Wire.type(point.getType()) instanceof YqlType.Tuple(List<YqlType> types)
              && types.size() <= key.size()
              && IntStream.range(0, types.size())
                  .allMatch(i -> types.get(i).equals(key.get(i).optional()))),
          SCHEME_ERROR,
          "A split point is not a tuple of optional values of the leading key columns");
      List<Object> values = List.copyOf((List<?>) Wire.decode(point));
      Failure.refuseIf(
          KeyRange.ORDER.compare(previous, values) >= 0,
          SCHEME_ERROR,
          "Partition ranges are not sorted");
      previous = values;
    }
    return request.getPartitionAtKeys().getSplitPointsCount() + 1L;
  }
}
