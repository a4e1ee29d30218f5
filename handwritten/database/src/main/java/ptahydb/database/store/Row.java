package ptahydb.database.store;

import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import java.util.List;
import java.util.stream.IntStream;
import ptahydb.kernel.model.StoreLayout.Holds;
import tech.ydb.proto.ValueProtos.Value;

/** A row as it is stored. It is decoded on demand, so that a broken one can still be removed. */
public final class Row<M extends Message> {
  private final RowCodec<M> codec;
  private final List<Value> cells;

  Row(RowCodec<M> codec, List<Value> cells) {
    this.codec = codec;
    this.cells = cells;
  }

  /** Refuses a row that is not as Ptah writes one. */
  public M record() {
    return codec.decode(codec.layout().columns(), cells);
  }

  public ByteString body() {
    return IntStream.range(0, cells.size())
        .filter(i -> codec.layout().columns().get(i).holds() == Holds.BODY)
        .mapToObj(i -> cells.get(i).getBytesValue())
        .findAny()
        .orElse(ByteString.EMPTY);
  }

  /** Compares as the layout stores, which for a former one is coarser than the record. */
  public boolean holds(M expected) {
    return codec.encode(record(), body()).equals(codec.encode(expected, body()));
  }
}
