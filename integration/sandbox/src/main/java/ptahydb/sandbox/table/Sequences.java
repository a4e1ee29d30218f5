package ptahydb.sandbox.table;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.BAD_REQUEST;

import com.google.protobuf.UnknownFieldSet;
import java.util.Map;
import java.util.Set;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Fields;
import ptahydb.sandbox.scheme.SchemeTree;
import ptahydb.sandbox.value.Primitive;
import ptahydb.sandbox.value.Wire;
import ptahydb.sandbox.value.YqlType;
import tech.ydb.proto.table.YdbTable.SequenceDescription;

/** The sequence behind a Serial column. */
public final class Sequences {
  private Sequences() {}

  /** Declares the sequence as YQL's Serial types do. */
  public static SequenceDescription serial(String column, Primitive type) {
    return SequenceDescription.newBuilder()
        .setName("_serial_column_" + column)
        .setMaxValue(type.max().longValue())
        .setUnknownFields(dataType(type))
        .build();
  }

  /** Fills in what a declaration leaves out, the maximum of Int64 whatever the column's width. */
  static SequenceDescription created(SequenceDescription declared, YqlType column) {

    if (declared.getCycle() || declared.getIncrement() < 0) {
      throw Failure.unsupported("a sequence that cycles or counts down");
    }
    SchemeTree.checkName(declared.getName());
    Failure.refuseIf(
        !Set.of(Primitive.INT16, Primitive.INT32, Primitive.INT64).contains(column.required()),
        BAD_REQUEST,
        "A column of type " + column + " cannot take its default from a sequence");
    var sequence =
        SequenceDescription.newBuilder()
            .setMinValue(1)
            .setMaxValue(Long.MAX_VALUE)
            .setStartValue(1)
            .setCache(1)
            .setIncrement(1)
            .setCycle(false)
            .mergeFrom(declared);
    if (!declared.getUnknownFields().hasField(Fields.SEQUENCE_DATA_TYPE)) {
      sequence.setUnknownFields(dataType(Primitive.INT64));
    }
    return checked(sequence.build());
  }

  /** Any ALTER SEQUENCE raises the maximum to that of Int64 (25.1 and 26.2). */
  static SequenceDescription altered(
      SequenceDescription held, Map<String, Long> options, boolean restart) {
    var sequence =
        held.toBuilder()
            .setMaxValue(Long.MAX_VALUE)
            .setUnknownFields(dataType(Primitive.INT64))
            .setStartValue(options.getOrDefault("START", held.getStartValue()))
            .setIncrement(options.getOrDefault("INCREMENT", held.getIncrement()));
    if (restart) {
      long next = options.getOrDefault("RESTART", sequence.getStartValue());
      sequence.getSetValBuilder().setNextValue(next).setNextUsed(false);
    }
    return checked(sequence.build());
  }

  private static SequenceDescription checked(SequenceDescription sequence) {
    Failure.refuseIf(
        sequence.getIncrement() == 0
            || sequence.getStartValue() < sequence.getMinValue()
            || sequence.getStartValue() > sequence.getMaxValue(),
        BAD_REQUEST,
        "The start or the increment of sequence '" + sequence.getName() + "' is out of range");
    return sequence;
  }

  private static UnknownFieldSet dataType(Primitive type) {
    return Fields.newer(Fields.SEQUENCE_DATA_TYPE, Wire.type(type).toByteString());
  }
}
