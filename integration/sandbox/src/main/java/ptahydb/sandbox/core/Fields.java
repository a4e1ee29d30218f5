package ptahydb.sandbox.core;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import com.google.protobuf.MessageOrBuilder;
import com.google.protobuf.UnknownFieldSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;
import tech.ydb.proto.YdbIssueMessage.IssueMessage;

/** Message fields by name or number: to refuse them, and to write those the bindings lack. */
public final class Fields {
  public static final int SEQUENCE_DATA_TYPE = 9;
  public static final int FAMILY_CACHE_MODE = 6;

  private static final Map<String, Set<Integer>> NEWER_THAN_BINDINGS =
      Map.of(
          "Ydb.Table.SequenceDescription", Set.of(SEQUENCE_DATA_TYPE),
          "Ydb.Table.ColumnFamily", Set.of(FAMILY_CACHE_MODE),
          // include_set_val
          "Ydb.Table.DescribeTableRequest", Set.of(8),
          // The arms of a vector index and of the two full-text ones.
          "Ydb.Table.TableIndex", Set.of(7, 8, 9));

  private Fields() {}

  /** Refuses the message if it sets any of the named fields. */
  public static void refuse(Message message, String... names) {
    for (String name : names) {
      FieldDescriptor field = field(message, name);
      if (message.getAllFields().containsKey(field)) {
        throw Failure.unsupported("the field " + field.getFullName());
      }
    }
  }

  /** Refuses fields and enum values, at any depth, that the sandbox has no name for. */
  public static void refuseUnknown(Message message) {
    String type = message.getDescriptorForType().getFullName();
    for (int number : message.getUnknownFields().asMap().keySet()) {
      if (!NEWER_THAN_BINDINGS.getOrDefault(type, Set.of()).contains(number)) {
        throw Failure.unsupported("field " + number + " of " + type);
      }
    }
    message.getAllFields().forEach(Fields::refuseUnknown);
  }

  private static void refuseUnknown(FieldDescriptor field, Object value) {
    switch (value) {
      case Message nested -> refuseUnknown(nested);
      case List<?> items -> items.forEach(item -> refuseUnknown(field, item));
      case EnumValueDescriptor named when named.getIndex() < 0 ->
          throw Failure.unsupported("value " + named.getNumber() + " of " + field.getFullName());
      default -> {}
    }
  }

  public static Object get(Message message, String name) {
    return message.getField(field(message, name));
  }

  public static void set(Message.Builder message, String name, Object value) {
    message.setField(field(message, name), value);
  }

  public static Message.Builder builder(Message.Builder message, String name) {
    return message.getFieldBuilder(field(message, name));
  }

  /** Fills the two fields that every kind of reply reports its outcome in. */
  public static void setStatus(
      Message.Builder reply, StatusCode status, List<IssueMessage> issues) {
    set(reply, "status", status.getValueDescriptor());
    set(reply, "issues", issues);
  }

  private static FieldDescriptor field(MessageOrBuilder message, String name) {
    return requireNonNull(message.getDescriptorForType().findFieldByName(name), name);
  }

  public static UnknownFieldSet newer(int number, ByteString message) {
    return newer(number, UnknownFieldSet.Field.newBuilder().addLengthDelimited(message));
  }

  public static UnknownFieldSet newer(int number, long enumValue) {
    return newer(number, UnknownFieldSet.Field.newBuilder().addVarint(enumValue));
  }

  private static UnknownFieldSet newer(int number, UnknownFieldSet.Field.Builder field) {
    return UnknownFieldSet.newBuilder().addField(number, field.build()).build();
  }
}
