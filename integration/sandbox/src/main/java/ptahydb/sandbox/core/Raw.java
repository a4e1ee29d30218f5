package ptahydb.sandbox.core;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.BAD_REQUEST;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import com.google.protobuf.UnknownFieldSet;
import java.util.List;
import java.util.Set;

/** A message that the bindings lack, read and written by field number. */
public record Raw(UnknownFieldSet fields) {
  public static final Raw EMPTY = new Raw(UnknownFieldSet.getDefaultInstance());

  /** The fields of a message that its binding has no name for. */
  public static Raw in(Message message) {
    return new Raw(message.getUnknownFields());
  }

  public Raw with(int number, long value) {
    return with(Fields.newer(number, value));
  }

  public Raw with(int number, String text) {
    return with(Fields.newer(number, ByteString.copyFromUtf8(text)));
  }

  public Raw with(int number, Message message) {
    return with(Fields.newer(number, message.toByteString()));
  }

  public Raw with(int number, Raw message) {
    return with(Fields.newer(number, message.fields.toByteString()));
  }

  private Raw with(UnknownFieldSet more) {
    return new Raw(fields.toBuilder().mergeFrom(more).build());
  }

  public Set<Integer> numbers() {
    return fields.asMap().keySet();
  }

  public boolean has(int number) {
    return fields.hasField(number);
  }

  /** Zero where the field is absent. */
  public long number(int number) {
    return fields.getField(number).getVarintList().stream().findFirst().orElse(0L);
  }

  public String text(int number) {
    return ByteString.copyFrom(fields.getField(number).getLengthDelimitedList()).toStringUtf8();
  }

  public Raw message(int number) {
    return messages(number).stream().findFirst().orElse(EMPTY);
  }

  public List<Raw> messages(int number) {
    return fields.getField(number).getLengthDelimitedList().stream().map(Raw::parse).toList();
  }

  private static Raw parse(ByteString bytes) {
    try {
      return new Raw(UnknownFieldSet.parseFrom(bytes));
    } catch (InvalidProtocolBufferException _) {
      throw new Failure(BAD_REQUEST, "A field of the request is not a message");
    }
  }
}
